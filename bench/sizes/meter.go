package main

import (
	"runtime"
	"time"

	"golang.org/x/sys/unix"
)

// cpu is the time that this thread has run for.
func cpu() time.Duration {
	var used unix.Timespec
	check(unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &used))
	return time.Duration(used.Nano())
}

func timeOnce(do func()) time.Duration {
	before := cpu()
	do()
	return cpu() - before
}

// timeEach repeats something for long enough to tell how long it takes.
func timeEach(do func()) time.Duration {
	const enough = 15 * time.Millisecond
	do()
	for count := 1; ; count *= 2 {
		spent := timeOnce(func() {
			for range count {
				do()
			}
		})
		if spent > enough {
			return spent / time.Duration(count)
		}
	}
}

func memory() (stats runtime.MemStats) {
	runtime.ReadMemStats(&stats)
	return stats
}

func liveKB() float64 {
	// What the first collection leaves in a sync.Pool goes with the second.
	runtime.GC()
	runtime.GC()
	return float64(memory().HeapAlloc) / 1000
}

func micros(length time.Duration) float64 { return float64(length) / float64(time.Microsecond) }
func millis(length time.Duration) float64 { return float64(length) / float64(time.Millisecond) }
