package player

import (
	"math"
	"time"

	"github.com/tickwell/tickwell/sim"
)

// easing is the time in which a correction shrinks to about a third.
const easing = 80 * time.Millisecond

// picture makes the state to draw: between two ticks, with corrections eased.
// Its states are made on first use, so that a bot pays nothing for it.
type picture struct {
	blended, filtered sim.State
	// A correction is the gap from right back to wrong, of which weight is left.
	wrong, right sim.State
	weight       float64
	// between is how far the last picture was from the previous tick to the current.
	between float64
}

func (p *picture) inUse() bool { return p.blended != nil }

func (p *picture) fade(elapsed time.Duration) {
	const invisible = 1.0 / 256
	if p.weight *= math.Exp(-float64(elapsed) / float64(easing)); p.weight < invisible {
		p.weight = 0
	}
}

func (p *picture) blend(into, previous, current sim.State) {
	into.CopyFrom(current)
	into.Shift(current, previous, 1-p.between)
	if p.weight > 0 {
		into.Shift(p.right, p.wrong, p.weight)
	}
}

// beforeCorrection notes what would have been drawn.
func (p *picture) beforeCorrection(previous, current sim.State) {
	if p.inUse() {
		p.blend(p.blended, previous, current)
		p.wrong, p.blended, p.weight = p.blended, p.wrong, 0
	}
}

// afterCorrection starts to ease from that to what is now known.
func (p *picture) afterCorrection(previous, current sim.State) {
	if p.inUse() && p.wrong.Tick() == current.Tick() {
		p.blend(p.right, previous, current)
		p.weight = 1
	}
}

func (p *picture) draw(previous, current sim.State, between float64, seat sim.Seat) sim.State {
	if !p.inUse() {
		p.blended, p.filtered, p.wrong, p.right = current.Clone(), current.Clone(), current.Clone(), current.Clone()
	}
	p.between = between
	if seat == sim.NoSeat {
		p.blend(p.blended, previous, current)
		return p.blended
	}
	// Visibility is decided on a state that the rules made, not on a blend.
	p.filtered.Filter(current, seat)
	p.blend(p.blended, previous, p.filtered)
	return p.blended
}
