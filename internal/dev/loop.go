package dev

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/tickwell/tickwell/internal/build"
)

const (
	// quietFor lets a save finish, which may be several writes and renames.
	quietFor = 40 * time.Millisecond
	// blameAfter holds back a build's error, in case it read a file that was half saved.
	blameAfter = 300 * time.Millisecond
	// reviewAfter leaves the processor to the pages while they reload.
	reviewAfter = time.Second
)

// loop builds, and puts each good build on the stage.
type loop struct {
	Options
	workshop *build.Workshop
	watcher  *watcher
	stage    *stage
	// host is the one listened on, and scratch a folder that lasts as long as the loop.
	host, scratch string
	// server is nil until one has started.
	server *child
}

func (l *loop) run(ctx context.Context) {
	defer func() { l.server.stop() }()
	fmt.Fprintln(l.Output, "Building. The first build on a machine takes a minute or two.")
	for ctx.Err() == nil {
		// A round ends with the next change, however far it has got.
		round, end := context.WithCancel(ctx)
		var working sync.WaitGroup
		working.Go(func() { l.round(ctx, round) })
		select {
		case <-l.watcher.changes:
		case <-ctx.Done():
		}
		end()
		l.awaitQuiet(ctx)
		working.Wait()
	}
}

func (l *loop) awaitQuiet(ctx context.Context) {
	for {
		select {
		case <-l.watcher.changes:
		case <-time.After(quietFor):
			return
		case <-ctx.Done():
			return
		}
	}
}

func (l *loop) round(ctx, round context.Context) {
	l.stage.change(func(shown *scene) { shown.Building, shown.Problems = true, nil })
	played := l.rebuild(ctx, round)
	if round.Err() != nil {
		return
	}
	l.stage.change(func(shown *scene) { shown.Building = false })
	l.review(round, played)
	if l.server == nil {
		return
	}
	select {
	case <-l.server.ended:
		l.report(round, "The server has stopped. Save a file to start it again.", l.server.failure)
	case <-round.Done():
	}
}

// rebuild reports whether the game on the stage is now the one in the files. If not,
// the last good one plays on.
func (l *loop) rebuild(ctx, round context.Context) bool {
	began := time.Now()
	// The review reports a failure.
	_ = l.watcher.follow(l.workshop.Sources())
	draft, err := l.workshop.Build(ctx, round)
	if err != nil {
		pause(round, blameAfter)
		l.report(round, "The game does not build.", err)
		return false
	}
	before := l.server
	if !before.runs(draft) {
		started, err := l.startChild(round, draft, l.logged)
		if l.report(round, "The server does not start.", err) {
			return false
		}
		l.server = started
		defer before.stop()
	}
	l.stage.change(func(shown *scene) {
		news := "Nothing has changed"
		if version := l.server.id + "-" + draft.SiteHash; version != shown.Version {
			shown.Version, news = version, "Ready"
		}
		shown.site, shown.server = draft.Site, l.server
		fmt.Fprintf(l.Output, "%s (%.1f s)\n", news, time.Since(began).Seconds())
	})
	return true
}

// review does what can wait until the game is playing.
func (l *loop) review(round context.Context, played bool) {
	if played {
		pause(round, reviewAfter)
	}
	outdated, err := l.workshop.Relist(round)
	l.report(round, "Not all files are watched.", l.watcher.follow(l.workshop.Sources()))
	switch {
	case !played || l.report(round, "The game does not build.", err):
	case outdated:
		l.watcher.nudge()
	default:
		l.report(round, "`tickwell build` will refuse these rules.", l.workshop.Vet(round))
	}
}

func pause(ctx context.Context, length time.Duration) {
	ctx, cancel := context.WithTimeout(ctx, length)
	defer cancel()
	<-ctx.Done()
}

// report shows an error, and returns whether there was one. That of a round which has
// ended is about files that have changed since.
func (l *loop) report(round context.Context, title string, err error) bool {
	if err != nil && round.Err() == nil {
		text := l.shorten(err.Error())
		fmt.Fprintf(l.Output, "%s\n%s\n", title, text)
		l.stage.change(func(shown *scene) { shown.add(problem{title, text}) })
	}
	return err != nil
}

// logged shows an error from a server's log, which the terminal has already.
func (l *loop) logged(from *child, text string) {
	l.stage.change(func(shown *scene) {
		if shown.server == from {
			shown.add(problem{"A match failed on the server.", l.shorten(text)})
		}
	})
}

// shorten makes paths start at the game's folder, as the compiler's do.
func (l *loop) shorten(text string) string {
	game := l.workshop.Game()
	return strings.NewReplacer("go build in "+game+": ", "", game+string(filepath.Separator), "").Replace(strings.TrimSpace(text))
}
