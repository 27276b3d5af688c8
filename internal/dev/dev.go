// Package dev is `tickwell dev`: it builds a game after each change, runs its server,
// and has the pages that are open reload.
//
// This process holds the port, so that it has something to show when nothing builds.
// It serves the game's site from memory, and passes all else on to the game's server.
package dev

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/tickwell/tickwell/internal/build"
)

// Options say what to serve, and to whom.
type Options struct {
	// Game is the folder of the game's main package.
	Game string
	// Addr is the host and port to listen on.
	Addr string
	// Hosts are the names by which this machine may be asked for, besides localhost
	// and its addresses.
	Hosts []string
	// Cache is as in build.Options.
	Cache string
	// Output gets the URLs, a line for each build, its problems and the server's log.
	Output io.Writer
}

// Run serves until the context ends. A game that does not build is no error.
func Run(ctx context.Context, options Options) error {
	workshop, err := build.NewWorkshop(options.Game, options.Cache)
	if err != nil {
		return err
	}
	if code, _ := fs.Glob(os.DirFS(workshop.Game()), "*.go"); len(code) == 0 {
		return fmt.Errorf("%s has no Go files; name the folder of a game's main package, or start one with `tickwell new DIR`", workshop.Game())
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", options.Addr)
	if err != nil {
		return fmt.Errorf("%w; choose another host:port with --addr", err)
	}
	defer listener.Close()
	options.Output = &lockedWriter{writer: options.Output}
	running := &loop{Options: options, workshop: workshop, stage: newStage()}
	// Listen has checked the address.
	running.host, _, _ = net.SplitHostPort(options.Addr)
	if running.watcher, err = newWatcher(workshop.Game()); err != nil {
		return err
	}
	defer running.watcher.Close()
	if running.scratch, err = os.MkdirTemp("", "tickwell-dev"); err != nil {
		return err
	}
	defer os.RemoveAll(running.scratch)
	adminToken := rand.Text()
	if err := os.WriteFile(running.adminTokenFile(), []byte(adminToken), 0o600); err != nil {
		return err
	}

	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	web := &http.Server{
		Handler: newFront(running.stage, append(options.Hosts, running.host)), ReadHeaderTimeout: time.Minute,
		BaseContext: func(net.Listener) context.Context { return ctx },
	}
	defer web.Close()
	failed := make(chan error, 1)
	go func() {
		failed <- web.Serve(listener)
		stop(nil)
	}()
	printURLs(options.Output, listener.Addr().(*net.TCPAddr), running.adminTokenFile())
	running.run(ctx)
	select {
	case err := <-failed:
		return err
	default:
		return nil
	}
}

func (l *loop) adminTokenFile() string { return filepath.Join(l.scratch, "admin-token") }

// lockedWriter lets the loop and its servers share a writer.
type lockedWriter struct {
	mutex  sync.Mutex
	writer io.Writer
}

func (w *lockedWriter) Write(data []byte) (int, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.writer.Write(data)
}
