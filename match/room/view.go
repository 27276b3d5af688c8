package room

import "github.com/tickwell/tickwell/sim"

// view is the world of one tick as some links may know it. Its state does not change
// while anyone holds it, so all the links that see the same can hold one view, and
// what is worked out from it is worked out once.
type view struct {
	state   sim.State
	holders int
	// delta leads from here to the shared view of the tick deltaEnd.
	delta    []byte
	deltaEnd sim.Tick
	rendered []byte
}

// tick is 0 for nil, which is the zero world.
func (v *view) tick() sim.Tick {
	if v == nil {
		return 0
	}
	return v.state.Tick()
}

func (v *view) deltaTo(shared *view) []byte {
	if v.deltaEnd != shared.tick() {
		v.delta, v.deltaEnd = shared.state.AppendDelta(v.delta[:0], v.state), shared.tick()
	}
	return v.delta
}

// views makes a feed's views, and reuses those that nobody holds. One that a closed link
// held is never released, and is left to the garbage collector.
type views struct {
	// shared is the newest view for sim.NoSeat.
	shared *view
	free   []*view
}

// of returns a view of the feed's present state, which the caller must release.
func (v *views) of(present sim.State, viewer sim.Seat) *view {
	if viewer != sim.NoSeat {
		return v.filter(present, viewer)
	}
	if v.shared.tick() != present.Tick() {
		v.release(v.shared)
		v.shared = v.filter(present, viewer)
	}
	v.shared.holders++
	return v.shared
}

// filter returns a new view, which the caller must release.
func (v *views) filter(whole sim.State, viewer sim.Seat) *view {
	if len(v.free) == 0 {
		v.free = append(v.free, &view{state: whole.Clone()})
	}
	made := v.free[len(v.free)-1]
	v.free = v.free[:len(v.free)-1]
	made.holders, made.deltaEnd = 1, 0
	made.state.Filter(whole, viewer)
	return made
}

// replace has a holder let go of its view, and hold another.
func (v *views) replace(held **view, with *view) {
	with.holders++
	v.release(*held)
	*held = with
}

func (v *views) release(held *view) {
	if held == nil {
		return
	}
	if held.holders--; held.holders == 0 {
		held.rendered, v.free = nil, append(v.free, held)
	}
}
