package simtest

import (
	"time"

	"github.com/tickwell/tickwell/sim"
)

const (
	// longestCheck is enough for a game's first fights, and keeps Check to a few seconds.
	longestCheck  = 30 * time.Second
	shortestCheck = 3 * time.Second
	// checkedBytes bounds the sizes of the worlds of all the ticks in a check. They stand
	// for its work, and unlike a timer give the same length on every machine.
	checkedBytes = 8 << 20
)

// checkedLength is shorter for a large world, each of whose ticks Check runs about a hundred times.
func checkedLength(rules *sim.Rules) time.Duration {
	length, total := longestCheck, 0
	var encoding []byte
	// The checks themselves report any failure.
	_ = runLocal(rules, 0, longestCheck, func(local *localMatch) (*sim.Result, error) {
		_, result := local.step(local.state)
		encoding = local.state.Append(encoding[:0])
		if total += len(encoding); total > checkedBytes {
			length, result = time.Duration(local.frame.Tick)*time.Second/time.Duration(rules.TickRate), new(sim.Result)
		}
		return result, nil
	})
	return max(length, shortestCheck)
}
