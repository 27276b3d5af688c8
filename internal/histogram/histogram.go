// Package histogram finds the p99 of any number of durations in fixed memory.
package histogram

import "time"

const (
	step = 250 * time.Microsecond
	// longest is what anything longer counts as.
	longest = 30 * time.Second
)

// Durations is a histogram. Its zero value is empty.
type Durations struct {
	counts [longest/step + 1]int64
	total  int64
}

// Add counts one more.
func (d *Durations) Add(duration time.Duration) {
	d.counts[(min(max(duration, 0), longest)+step-1)/step]++
	d.total++
}

// P99Milliseconds is the least that 99% do not exceed, rounded up to a step.
func (d *Durations) P99Milliseconds() float64 {
	above := d.total / 100
	for steps := len(d.counts) - 1; steps > 0; steps-- {
		if above -= d.counts[steps]; above < 0 {
			return float64(time.Duration(steps)*step) / float64(time.Millisecond)
		}
	}
	return 0
}
