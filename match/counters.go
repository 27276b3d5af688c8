package match

import (
	"iter"
	"sync/atomic"
)

// Counter names something that a server drops, refuses or makes up for.
type Counter int

// The counters.
const (
	// Malformed packets could not be parsed.
	Malformed Counter = iota
	// Oversized packets were longer than their transport allows.
	Oversized
	// Forged packets failed authentication.
	Forged
	// Stray datagrams named no connection, as the last ones of a closed one do.
	Stray
	// Replayed packets had been received before.
	Replayed
	// TooFrequent packets came faster than a client has reason to send.
	TooFrequent
	// BadInputs were outside their ranges or too far in the future.
	BadInputs
	// BadCommands were unknown or outside their ranges.
	BadCommands
	// LateInputs arrived after their tick.
	LateInputs
	// Desyncs are reports that a client's checksum differed.
	Desyncs
	// AcceptedClaims are hits that a client reported and the rules verified.
	AcceptedClaims
	// FalseClaims were not borne out by the room's history.
	FalseClaims
	// RepeatedClaims were for a shot that had been accepted already.
	RepeatedClaims
	// StaleClaims were from too long ago.
	StaleClaims
	// CatchUpTurns were run when the next was due already.
	CatchUpTurns
	// SkippedTurns are those that a long stall moved the clock by.
	SkippedTurns
	// SlowTurns took longer than they last, as did several before them in their room.
	SlowTurns

	counterCount
)

var counterNames = [counterCount]string{
	"malformed", "oversized", "forged", "stray", "replayed", "too_frequent", "bad_inputs", "bad_commands",
	"late_inputs", "desyncs", "accepted_claims", "false_claims", "repeated_claims", "stale_claims",
	"catch_up_turns", "skipped_turns", "slow_turns",
}

// Counters is a tally that many rooms may share.
type Counters struct {
	values [counterCount]atomic.Uint64
	// refusals fill from the front. There are more places than there are codes.
	refusals [64]struct {
		code  atomic.Pointer[Code]
		count atomic.Uint64
	}
}

// Add raises a counter.
func (c *Counters) Add(counter Counter, amount int) { c.values[counter].Add(uint64(amount)) }

// Get reads a counter.
func (c *Counters) Get(counter Counter) uint64 { return c.values[counter].Load() }

// All yields every counter by its name.
func (c *Counters) All() iter.Seq2[string, uint64] {
	return func(yield func(string, uint64) bool) {
		for counter, name := range counterNames {
			if !yield(name, c.values[counter].Load()) {
				return
			}
		}
	}
}

// Refused counts a refusal that the server made. A code that came from a client
// must not be given, since each becomes a label of a metric.
func (c *Counters) Refused(code Code) {
	for i := range c.refusals {
		tally := &c.refusals[i]
		if tally.code.Load() == nil {
			tally.code.CompareAndSwap(nil, new(code))
		}
		if *tally.code.Load() == code {
			tally.count.Add(1)
			return
		}
	}
}

// Refusals yields the count of each code that has been given.
func (c *Counters) Refusals(yield func(Code, uint64) bool) {
	for i := range c.refusals {
		code := c.refusals[i].code.Load()
		if code == nil || !yield(*code, c.refusals[i].count.Load()) {
			return
		}
	}
}
