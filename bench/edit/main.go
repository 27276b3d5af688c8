// Command edit times `tickwell dev` from the saving of a file until Chromium is playing a match with
// that edit in it. It edits the rules and a workbook, of a new game and of a copy of the tank game.
package main

import (
	"bufio"
	"context"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/tickwell/tickwell/bench/internal/toolchain"
	"github.com/tickwell/tickwell/internal/browsertest"
	"github.com/tickwell/tickwell/internal/dev"
	"github.com/tickwell/tickwell/internal/scaffold"
)

var (
	rounds = flag.Int("rounds", 3, "how many edits of each kind to time")
	only   = flag.String("game", "", "time only this game: new or tanks")
)

const (
	target = 4 * time.Second
	// patience is for a cold cache.
	patience = 5 * time.Minute
	// rest lets the check of the last edit finish, as a person would.
	rest = 2500 * time.Millisecond
)

type game struct {
	name, query string
	// An edit puts a statement before this one in the rules' file, or a number in the workbook's C2.
	rulesFile, statement, workbook string
	// edit is the statement, which takes a number.
	edit string
	// least is the lowest good value of the cell.
	least int
}

var games = []game{
	{"new", "", "rules/rules.go", "puck.Pos = puck.Pos.Add(puck.Vel)", "content/tables/tuning.xlsx", "if frame.Tick == %d { puck.Vel.X++ }; ", 11},
	{"tanks", "?play=quick", "rules/drive.go", "speed := class.Speed", "content/tables/match.xlsx", "if tank.Pos.X == %d { tank.Pos.X++ }; ", 181},
}

func main() {
	flag.Parse()
	run := &browsertest.Command{}
	defer run.Close()
	bench, err := toolchain.BenchDir(context.Background())
	if err != nil || *rounds < 1 {
		run.Fatalf("this needs the bench folder and at least one round: %v", err)
	}
	// The same folder each time keeps Go's cache warm.
	root := filepath.Join(os.TempDir(), "tickwell-bench-edit")
	if err := os.RemoveAll(root); err != nil {
		run.Fatalf("%v", err)
	}
	run.Cleanup(func() { _ = os.RemoveAll(root) })
	// A small screen, since WebGL runs in software and on the cores that compile.
	page := browsertest.Launch(run).NewPage(run, 480, 270)
	for _, each := range games {
		folder := filepath.Join(root, each.name)
		switch {
		case *only != "" && *only != each.name:
			continue
		case each.name == "tanks":
			browsertest.CopyGame(run, filepath.Dir(bench), each.name, folder)
		default:
			if _, err := scaffold.New(folder, ""); err != nil {
				run.Fatalf("%v", err)
			}
		}
		each.measure(run, page, folder)
	}
}

func (g game) measure(run *browsertest.Command, page *browsertest.Page, folder string) {
	url, builds, stop := startDev(run, folder)
	defer stop()
	page.Do(chromedp.Navigate(url + g.query))
	page.Until(patience, `tickwellInspect().phase === "playing"`)
	<-builds
	cell := g.least
	for _, kind := range []struct {
		name, hash string
		save       func()
	}{
		{"rules", "rules", func() {
			// A number that Go's cache has not seen.
			browsertest.Replace(run, filepath.Join(folder, g.rulesFile), g.statement, fmt.Sprintf(g.edit, rand.Int32())+g.statement)
		}},
		{"workbook", "content", func() {
			cell++
			browsertest.SetCell(run, filepath.Join(folder, g.workbook), "C2", cell)
		}},
	} {
		var times []time.Duration
		var built []string
		for range *rounds {
			time.Sleep(rest)
			hash := "tickwellInspect()." + kind.hash
			before := browsertest.Run(page, chromedp.Evaluate[string](hash))
			began := time.Now()
			kind.save()
			page.Until(patience, fmt.Sprintf(`%s !== %q && tickwellInspect().phase === "playing" && tickwellInspect().tick > 0`, hash, before))
			times, built = append(times, time.Since(began)), append(built, <-builds)
		}
		slices.Sort(times)
		fmt.Printf("%-5s %-8s playing after %.2f s (target %s), from %.2f to %.2f; the builds took %s\n", g.name, kind.name,
			times[len(times)/2].Seconds(), target, times[0].Seconds(), times[len(times)-1].Seconds(), strings.Join(built, ", "))
	}
}

// startDev returns how long each good build took, as dev prints it.
func startDev(run *browsertest.Command, folder string) (url string, builds <-chan string, stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	output, printed := io.Pipe()
	go func() {
		printed.CloseWithError(dev.Run(ctx, dev.Options{Game: folder, Addr: "127.0.0.1:0", Output: printed}))
	}()
	lines, took, ended := bufio.NewScanner(output), make(chan string, 2**rounds+1), make(chan struct{})
	if !lines.Scan() {
		run.Fatalf("%v", lines.Err())
	}
	url = strings.TrimPrefix(lines.Text(), "Play at ")
	go func() {
		defer close(ended)
		for lines.Scan() {
			if length, ready := strings.CutPrefix(lines.Text(), "Ready "); ready {
				took <- strings.Trim(length, "()")
			}
		}
	}()
	stop = func() {
		cancel()
		<-ended
	}
	run.Cleanup(stop)
	return url, took, stop
}
