// Package pace runs a loop on a fixed schedule.
package pace

import (
	"iter"
	"time"
)

// Steps yields 0, 1, 2... with the time at which each was due, sleeping until then. No step is skipped:
// a loop that falls behind runs without sleeping until it has caught up.
func Steps(interval time.Duration) iter.Seq2[int, time.Time] {
	return func(yield func(int, time.Time) bool) {
		due := time.Now()
		for step := 0; yield(step, due); step++ {
			due = due.Add(interval)
			time.Sleep(time.Until(due))
		}
	}
}
