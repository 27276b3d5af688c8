package build

import (
	"context"
	"fmt"
	"time"
)

// stopGrace is how long an interrupted step gets to end its child processes.
// Compression cannot be interrupted, and is abandoned after this long.
const stopGrace = 2 * time.Second

// step runs one part of the build under a line that gains a dot each second,
// which reads as well in a log as on a terminal.
func (j *job) step(ctx context.Context, title string, work func() error) error {
	started := time.Now()
	j.say(title + " ")
	done := make(chan error, 1)
	go func() { done <- work() }()

	dots := time.Tick(time.Second)
	for {
		select {
		case <-dots:
			j.say(".")
		case err := <-done:
			if err != nil {
				j.say(" failed\n")
				return err
			}
			j.say(fmt.Sprintf("(%.1f s)\n", time.Since(started).Seconds()))
			return nil
		case <-ctx.Done():
			select {
			case <-done:
			case <-time.After(stopGrace):
			}
			j.say(" stopped\n")
			return fmt.Errorf("the build was stopped: %w", context.Cause(ctx))
		}
	}
}

func (j *job) say(text string) { _, _ = fmt.Fprint(j.Progress, text) }
