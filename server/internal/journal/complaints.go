package journal

import (
	"context"
	"errors"
	"log/slog"
	"time"
)

const (
	// These keep a sick disk and a busy machine from flooding the log.
	complainEvery, warnEvery = 5 * time.Second, time.Minute
	// sickAfter is a stall that a busy processor does not explain.
	sickAfter = time.Second
)

var (
	errStalled = errors.New("a write took more than " + Patience.String())
	errSick    = errors.New("a write has taken more than " + sickAfter.String())
)

func (j *Journal) fail(err error) {
	j.Failures.Add(1)
	raise(j.failures, err)
}

// stall is for a slot that is sent while a write has been under way for so long.
func (j *Journal) stall(length time.Duration) {
	if j.Stalls.Add(1); length > sickAfter {
		raise(j.failures, errSick)
	} else {
		raise(j.stalls, errStalled)
	}
}

func raise(complaints chan<- error, err error) {
	select {
	case complaints <- err:
	default:
	}
}

// complain starts goroutines of its own, since the others may be stuck on the disk.
func (j *Journal) complain(ctx context.Context) {
	go j.logEach(ctx, j.failures, complainEvery, slog.LevelError, "the journal lags: play goes on, but a crash now would lose frames that players have seen")
	go j.logEach(ctx, j.stalls, warnEvery, slog.LevelWarn, "some frames were sent just before the journal had them, as the disk or the processor was busy")
}

func (j *Journal) logEach(ctx context.Context, complaints <-chan error, every time.Duration, level slog.Level, message string) {
	for {
		select {
		case err := <-complaints:
			j.config.Log.Log(ctx, level, message, "error", err, "stalls", j.Stalls.Load(), "failures", j.Failures.Load(), "unsaved_bytes", j.unsaved.Load())
		case <-ctx.Done():
			return
		}
		select {
		case <-time.After(every):
		case <-ctx.Done():
		}
	}
}
