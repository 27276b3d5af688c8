package replay

import (
	"fmt"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/sim"
)

// cursor is a place in a replay, with the world as it was there.
type cursor struct {
	state sim.State
	// frame is the last one played, and rest is the log after it.
	frame wire.Frame
	rest  []byte
}

// start returns a cursor at tick 0, if these are the rules that were recorded.
func (r *Replay) start(rules *sim.Rules) (_ *cursor, err error) {
	if recorded, ours := r.Header.Game, match.GameOf(rules); recorded != ours {
		return nil, fmt.Errorf("the replay is of %s, and this program has %s; use the build that recorded it", recorded, ours)
	}
	if err := r.Header.Check(rules); err != nil {
		return nil, err
	}
	defer catchPanic(0, &err)
	return &cursor{state: rules.NewState(r.Header.Setup()), frame: r.newFrame(), rest: r.Log}, nil
}

func (r *Replay) newFrame() wire.Frame {
	return wire.NewFrame(len(r.Header.Players), r.Header.InputSize)
}

// step plays the next frame, which must be a whole one, and checks the result.
func (c *cursor) step() (events sim.Events, err error) {
	record, size := wire.CutRecord(c.rest)
	c.rest = c.rest[size:]
	if err := c.frame.Apply(record); err != nil {
		return nil, err
	}
	defer catchPanic(c.frame.Tick, &err)
	events, _ = c.state.Step(c.frame.Inputs, c.frame.Presence, c.frame.Commands)
	if checksum := uint32(c.state.Checksum()); checksum != c.frame.Checksum {
		return nil, fmt.Errorf("tick %d has checksum %08x, but %08x was recorded: the rules are not deterministic",
			c.frame.Tick, checksum, c.frame.Checksum)
	}
	return events, nil
}

// catchPanic is deferred around the rules, since no room has vouched for what a file gives them.
func catchPanic(tick sim.Tick, err *error) {
	if failure := recover(); failure != nil {
		*err = fmt.Errorf("the rules panicked at tick %d: %v", tick, failure)
	}
}
