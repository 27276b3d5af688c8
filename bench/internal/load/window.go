package load

import (
	"fmt"
	"io"
	"math"
	"slices"
	"time"

	"github.com/tickwell/tickwell/bench/internal/workload"
)

const (
	// drainTime lets the loop read frames that arrived just before the window closed.
	drainTime = 2 * workload.Tick

	// The generator is saturated when more than one step in twenty ends a whole tick late. A single hiccup
	// of the machine stays under that.
	lateStep     = workload.Tick
	maxLateShare = 0.05
)

// delivery is what one read found.
type delivery struct {
	arrival time.Time
	frames  int
	inputs  int
	bytes   int
}

func (d *delivery) addFrame(frame []byte) {
	d.frames++
	d.inputs += workload.CountInputs(frame)
}

// window counts what arrives between two instants.
type window struct {
	opens, closes  time.Time
	opened, closed bool
	progress       io.Writer

	frames, inputs, bytes int
	gaps                  []time.Duration
	steps, lateSteps      int
}

func newWindow(opens time.Time, duration time.Duration, progress io.Writer) *window {
	return &window{opens: opens, closes: opens.Add(duration), progress: progress}
}

// advance notes that the step due at due ended at now, and says whether the run is over.
func (w *window) advance(now, due time.Time) (finished bool) {
	if !w.opened && !now.Before(w.opens) {
		w.opened = true
		_, _ = fmt.Fprintln(w.progress, workload.WindowOpened)
	}
	if !w.closed && !now.Before(w.closes) {
		w.closed = true
		_, _ = fmt.Fprintln(w.progress, workload.WindowClosed)
	}
	if w.opened && !w.closed {
		w.steps++
		if now.Sub(due) > lateStep {
			w.lateSteps++
		}
	}
	return now.Sub(w.closes) > drainTime
}

// record counts a delivery to a player whose frame before that arrived at previous.
func (w *window) record(got delivery, previous time.Time) {
	if got.arrival.Before(w.opens) || !got.arrival.Before(w.closes) {
		return
	}
	w.frames += got.frames
	w.inputs += got.inputs
	w.bytes += got.bytes
	if !previous.IsZero() {
		w.gaps = append(w.gaps, got.arrival.Sub(previous))
	}
	// Frames that came in one read share an arrival time.
	for range got.frames - 1 {
		w.gaps = append(w.gaps, 0)
	}
}

func (w *window) report(players, dropped int) workload.Report {
	playerSeconds := float64(players) * w.closes.Sub(w.opens).Seconds()
	return workload.Report{
		Players:            players,
		FramesPerSecond:    float64(w.frames) / playerSeconds,
		GapP99Milliseconds: float64(p99(w.gaps)) / float64(time.Millisecond),
		BytesDownPerSecond: float64(w.bytes) / playerSeconds,
		Dropped:            dropped,
		InputsPerFrame:     float64(w.inputs) / float64(max(w.frames, 1)),
		Saturated:          float64(w.lateSteps) > maxLateShare*float64(w.steps),
	}
}

// p99 sorts gaps and picks by nearest rank.
func p99(gaps []time.Duration) time.Duration {
	if len(gaps) == 0 {
		return 0
	}
	slices.Sort(gaps)
	rank := int(math.Ceil(0.99 * float64(len(gaps))))
	return gaps[rank-1]
}
