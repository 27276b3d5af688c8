// Command png compares `tickwell png` with pngquant, which must be on the PATH. In bench/:
//
//	go run ./png [-repeats 3] [-files] FOLDER...
//
// Each folder of PNG files gets a table. A contestant is one process that reads all the files and writes all the
// results. CPU is its user and system time, as the median of repeats in which the contestants take turns.
// pngquant is held to one thread, since its idle threads spin. Where a result is larger than its input, the input
// counts in its place, as it would for a careful user.
//
// PSNR is pooled over the premultiplied RGBA of the pixels visible in either image, and is measured here from
// the files that were written. "Worst file" is the largest amount by which a file's PSNR is under the first row's.
package main

import (
	"context"
	"errors"
	"flag"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"

	"github.com/tickwell/tickwell/bench/internal/toolchain"
)

func main() {
	log.SetFlags(0)
	repeats := flag.Int("repeats", 3, "how many times each contestant runs")
	listFiles := flag.Bool("files", false, "also print the figures of each file")
	flag.Parse()
	if err := run(flag.Args(), *repeats, *listFiles); err != nil {
		log.Fatal(err)
	}
}

func run(folders []string, repeats int, listFiles bool) error {
	if len(folders) == 0 || repeats < 1 {
		return errors.New("give folders of PNG files, and at least one repeat")
	}
	pngquant, err := exec.LookPath("pngquant")
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	scratch, err := os.MkdirTemp("", "tickwell-bench-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()

	benchDir, err := toolchain.BenchDir(ctx)
	if err != nil {
		return err
	}
	log.Print("building tickwell")
	tickwell := filepath.Join(scratch, "tickwell")
	if _, err := toolchain.Output(ctx, filepath.Dir(benchDir), "go", "build", "-o", tickwell, "./cmd/tickwell"); err != nil {
		return err
	}
	for _, folder := range folders {
		images, err := readCorpus(folder)
		if err != nil {
			return err
		}
		entries, err := compete(ctx, contestants(pngquant, tickwell), images, repeats, filepath.Join(scratch, "images"))
		if err != nil {
			return err
		}
		if err := printTable(folder, images, entries); err != nil {
			return err
		}
		if listFiles {
			printFiles(images, entries)
		}
	}
	return nil
}
