package swarm

import (
	"time"

	"github.com/tickwell/tickwell/sim"
)

const (
	gapStep = 250 * time.Microsecond
	maxGap  = 4 * time.Second
)

// gapHistogram counts the times between one player's frames.
type gapHistogram struct {
	counts [maxGap/gapStep + 1]int64
	total  int64
}

func (h *gapHistogram) add(gap time.Duration) {
	h.counts[min(max(gap, 0), maxGap)/gapStep]++
	h.total++
}

func (h *gapHistogram) p99() time.Duration {
	above := h.total / 100
	for step := len(h.counts) - 1; step >= 0; step-- {
		if above -= h.counts[step]; above < 0 {
			return time.Duration(step+1) * gapStep
		}
	}
	return 0
}

// meter times one session's frames by when their packets reached the machine,
// which is not when the bot gets round to reading them.
func (h *gapHistogram) meter() func(sim.Tick, time.Duration) {
	var last time.Duration
	return func(_ sim.Tick, arrived time.Duration) {
		if last != 0 {
			h.add(arrived - last)
		}
		last = arrived
	}
}
