// Package load plays the workload against the peers and the floors, behaving as `tickwell bots` does: it joins
// everyone, warms up, marks its window on standard error and returns a report.
//
// It has to cost less than the server that it measures, so one loop drives every player through non-blocking
// system calls, and gaps come from the kernel's arrival times rather than from when a read was made.
package load

import (
	"context"
	"fmt"
	"io"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tickwell/tickwell/bench/internal/workload"
)

// concurrentJoins stays below kcp-go's accept backlog of 128.
const concurrentJoins = 64

// Link is one player's connection. Only the loop uses it, so links may share scratch space.
type Link interface {
	send(scratch *scratch, input []byte) error
	// receive never waits. It returns a delivery of no frames when none has come.
	receive(scratch *scratch) (delivery, error)
	Close() error
}

// Dialer joins one player to the server at addr, a host and port.
type Dialer func(ctx context.Context, addr string) (Link, error)

// Config describes one run.
type Config struct {
	Dial     Dialer
	Addr     string
	Players  int
	TickRate int
	// Seats is the size of a room, if it starts only once it is full.
	Seats    int
	Warmup   time.Duration
	Duration time.Duration
	// Progress receives the lines that mark the window.
	Progress io.Writer
}

// Run plays the workload and reports on the window.
func Run(ctx context.Context, config Config) (workload.Report, error) {
	loop := newLoop(config)
	defer loop.close()

	// The loop runs from the start, because players who have joined must answer pings meanwhile.
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return loop.run(ctx) })
	var claimed atomic.Int64
	for range max(concurrentJoins, config.Seats) {
		group.Go(func() error {
			for claimed.Add(1) <= int64(config.Players) {
				link, err := config.Dial(ctx, config.Addr)
				if err != nil {
					return fmt.Errorf("join %s: %w", config.Addr, err)
				}
				loop.joined <- link
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return workload.Report{}, err
	}
	return loop.window.report(config.Players, loop.dropped), nil
}
