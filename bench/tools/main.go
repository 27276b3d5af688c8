// Command tools times the content tools at a usual size and at ten times that. It needs Linux. In bench/:
//
//	go run ./tools              # every job, in about a minute
//	go run ./tools -only map    # the jobs whose names hold that
//	go run ./tools -builds      # cold and warm `tickwell build`, in some minutes
//
// Each figure is the CPU time or the peak memory of one run of the real command, start-up included, on a seeded
// random input. The target is that neither grows by more than one and a half times as much as the input does.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/tickwell/tickwell/bench/internal/toolchain"
	"github.com/tickwell/tickwell/bench/internal/usage"
)

const (
	growth        = 10
	allowedGrowth = 15
)

// job is one kind of input, and the commands that are timed on it.
type job struct {
	// name says what the size counts.
	name string
	size int
	// write makes the input in the working folder.
	write func(size int) error
	steps []step
}

// step is a line for the shell, with tickwell on its PATH. One with no name only prepares for the next.
type step struct {
	name, command string
	// want is text in the output that shows the work was done.
	want string
}

var jobs = slices.Concat(tableJobs, mapJobs, pictureJobs, tdrJobs, releaseJobs)

func main() {
	log.SetFlags(0)
	only := flag.String("only", "", "run the jobs whose names hold this `text`")
	builds := flag.Bool("builds", false, "time tickwell build instead")
	keep := flag.String("keep", "", "leave the inputs and outputs in this new `folder`")
	flag.Parse()
	var err error
	switch flag.Arg(0) {
	case "write":
		// Inputs are made in another process, because a child's peak memory starts at its parent's.
		index, _ := strconv.Atoi(flag.Arg(1))
		size, _ := strconv.Atoi(flag.Arg(2))
		err = jobs[index].write(size)
	case "load-map":
		err = loadMap(flag.Arg(1))
	default:
		err = run(context.Background(), *only, *keep, *builds)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, only, scratch string, builds bool) error {
	bench, err := toolchain.BenchDir(ctx)
	if err == nil && scratch == "" {
		scratch, err = os.MkdirTemp("", "bench-tools")
		defer os.RemoveAll(scratch)
	}
	if err == nil {
		err = install(ctx, filepath.Dir(bench), scratch)
	}
	if err != nil {
		return err
	}
	if builds {
		return timeBuilds(filepath.Dir(bench), scratch)
	}
	fmt.Printf("%-58s %20s %22s\n", fmt.Sprintf("At the size and at %dx (target: growth under %dx)", growth, allowedGrowth), "CPU s", "peak MiB")
	for index, each := range jobs {
		if !strings.Contains(each.name, only) {
			continue
		}
		if err := each.compare(index, scratch); err != nil {
			return err
		}
	}
	return nil
}

// install puts the tool, and this program as "tools", on the PATH.
func install(ctx context.Context, checkout, folder string) error {
	self, err := os.Executable()
	if err == nil {
		_, err = toolchain.Output(ctx, checkout, "go", "build", "-o", filepath.Join(folder, "tickwell"), "./cmd/tickwell")
	}
	if err == nil {
		err = os.Symlink(self, filepath.Join(folder, "tools"))
	}
	if err != nil {
		return err
	}
	return os.Setenv("PATH", folder+":"+os.Getenv("PATH"))
}

func (j job) compare(index int, scratch string) error {
	var costs [2]usage.Costs
	for which, size := range []int{j.size, growth * j.size} {
		folder := filepath.Join(scratch, fmt.Sprint(index, "-", size))
		if err := os.Mkdir(folder, 0o700); err != nil {
			return err
		}
		for _, each := range append([]step{{command: fmt.Sprint("tools write ", index, " ", size)}}, j.steps...) {
			if err := each.run(folder, &costs[which]); err != nil {
				return err
			}
		}
	}
	for at, each := range j.steps {
		if small, large := costs[0][at+1], costs[1][at+1]; each.name != "" {
			cpu, peak, verdict := large.CPUSeconds/small.CPUSeconds, large.PeakMebibytes/small.PeakMebibytes, ""
			if max(cpu, peak) > allowedGrowth {
				verdict = "  MISSED"
			}
			fmt.Printf("%-58s %6.2f %6.2f %5.1fx   %6.0f %6.0f %5.1fx%s\n", fmt.Sprintf(j.name+": %s", j.size, each.name),
				small.CPUSeconds, large.CPUSeconds, cpu, small.PeakMebibytes, large.PeakMebibytes, peak, verdict)
		}
	}
	return nil
}

func (s step) run(folder string, costs *usage.Costs) error {
	return costs.Add([]string{"sh", "-c", `cd "$0" && ` + s.command, folder}, s.want)
}
