package limit

import (
	"context"
	"log/slog"
	"sync"
	"time"
)

// logRate lets a burst of failures name each of its matches, and a flood cost a line a second.
var logRate = Rate{Burst: 200, Refill: 200 * time.Second}

// Log holds each warning and error to a rate, by its message, since clients can cause
// many of them at will. The next line that is written says how many were left out.
func Log(log *slog.Logger) *slog.Logger {
	return slog.New(&throttle{log.Handler(), &lineTally{lines: NewKeyed[string](logRate), leftOut: map[string]int{}}})
}

type throttle struct {
	slog.Handler
	*lineTally
}

type lineTally struct {
	lines   *Keyed[string]
	mutex   sync.Mutex
	leftOut map[string]int
}

func (t *lineTally) take(message string, now time.Time) (leftOut int, allowed bool) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.lines.Take(message, now) > 0 {
		t.leftOut[message]++
		return 0, false
	}
	leftOut = t.leftOut[message]
	delete(t.leftOut, message)
	return leftOut, true
}

func (t *throttle) Handle(ctx context.Context, line slog.Record) error {
	if line.Level >= slog.LevelWarn {
		if leftOut, allowed := t.take(line.Message, line.Time); !allowed {
			return nil
		} else if leftOut > 0 {
			line = line.Clone()
			line.AddAttrs(slog.Int("left_out", leftOut))
		}
	}
	return t.Handler.Handle(ctx, line)
}

func (t *throttle) WithAttrs(attrs []slog.Attr) slog.Handler {
	return &throttle{t.Handler.WithAttrs(attrs), t.lineTally}
}

func (t *throttle) WithGroup(name string) slog.Handler {
	return &throttle{t.Handler.WithGroup(name), t.lineTally}
}
