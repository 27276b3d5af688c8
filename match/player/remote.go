package player

import (
	"slices"
	"time"

	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/sim"
)

// maxExtrapolation is how long entities fly on when no state comes.
const maxExtrapolation = 200 * time.Millisecond

// remote is the world as the room sends it in state sync. It is shown a little
// in the past, where there is a state on each side to interpolate between.
type remote struct {
	player *Player
	// states are those received, oldest first. The room may still name the one of
	// tick base, or any later.
	states, unused []sim.State
	base           sim.Tick

	// current is the world of the tick on show, and previous that of the one before.
	tick              sim.Tick
	previous, current sim.State
	playhead          time.Duration
	picture           picture
}

func newRemote(player *Player, like sim.State) *remote {
	return &remote{player: player, previous: like.Clone(), current: like.Clone()}
}

func (r *remote) newest() sim.Tick {
	if len(r.states) == 0 {
		return 0
	}
	return r.states[len(r.states)-1].Tick()
}

// receive returns the new state, or nil for a delta that is old or whose base has
// not come. A delta is never applied to any other than the base that it names.
func (r *remote) receive(delta wire.Delta) (sim.State, error) {
	base := slices.IndexFunc(r.states, func(state sim.State) bool { return state.Tick() == delta.Base })
	if delta.Tick <= r.newest() || (base < 0 && delta.Base != 0) {
		return nil, nil
	}
	if len(r.unused) == 0 {
		r.unused = append(r.unused, r.current.Clone())
	}
	state := r.unused[len(r.unused)-1]
	if base < 0 {
		state.Clear()
	} else {
		state.CopyFrom(r.states[base])
	}
	if err := state.ApplyDelta(delta.Tick, delta.Data); err != nil {
		return nil, err
	}
	guessed := r.tick > r.newest()
	r.states, r.unused, r.base = append(r.states, state), r.unused[:len(r.unused)-1], delta.Base
	if guessed {
		r.picture.beforeCorrection(r.previous, r.current)
		r.show(r.tick)
		r.picture.afterCorrection(r.previous, r.current)
	}
	r.prune()
	return state, nil
}

// prune keeps the base, and the states after it that the room could yet choose
// or that are still to be shown.
func (r *remote) prune() {
	header := r.player.header
	limit := int(header.Ticks(wire.History))/header.TicksPerTurn + 8
	for {
		oldest := 0
		if r.states[0].Tick() == r.base {
			oldest = 1
		}
		spent := len(r.states) > 1 && r.states[0].Tick() < r.base && r.states[1].Tick() < r.tick
		if !spent && len(r.states) <= limit {
			return
		}
		r.unused = append(r.unused, r.states[oldest])
		r.states = slices.Delete(r.states, oldest, oldest+1)
	}
}

// advance moves the playhead toward a time.
func (r *remote) advance(wanted, elapsed time.Duration) {
	header := r.player.header
	r.picture.fade(elapsed)
	r.playhead = chase(r.playhead, min(wanted, timeOf(header, r.newest()+1)+maxExtrapolation), elapsed)
	if tick := max(tickAt(header, r.playhead), r.states[0].Tick()); tick != r.tick {
		r.show(tick)
	}
}

func (r *remote) show(tick sim.Tick) {
	r.tick = tick
	r.reconstruct(r.previous, tick-1)
	r.reconstruct(r.current, tick)
}

func (r *remote) reconstruct(into sim.State, tick sim.Tick) {
	later := slices.IndexFunc(r.states, func(state sim.State) bool { return state.Tick() > tick })
	switch {
	case later == 0:
		into.CopyFrom(r.states[0])
	case later > 0:
		into.Interpolate(r.states[later-1], r.states[later], tick)
	default:
		into.CopyFrom(r.states[len(r.states)-1])
		into.Advance(tick)
	}
}

func (r *remote) draw() sim.State {
	return r.picture.draw(r.previous, r.current, between(r.player.header, r.playhead, r.tick), sim.NoSeat)
}
