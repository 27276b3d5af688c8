package rules

import (
	"github.com/tickwell/tickwell/sim/fixed"
	"github.com/tickwell/tickwell/sim/grid"
)

const (
	// cornerReach is how far off the middle of a gap a tank can be and still be
	// guided in. Players aim at a gap, not at its exact middle.
	cornerReach = fixed.One * 3 / 4
	// bumperReach is how near two tanks' centers are when they start to push
	// each other. It is more than their width, because bumpers give.
	bumperReach = fixed.One
)

// driveTanks decides every motion before it makes any, so that no seat gains by
// coming first.
func (b *battle) driveTanks(inputs []Controls) {
	b.indexTanks()
	for _, tank := range b.Tanks.All() {
		if !tank.Alive() {
			continue
		}
		var motion fixed.Vec
		if controls := inputs[tank.Seat]; controls.moving() {
			class := &b.content.Classes[tank.Class]
			tank.Hull = tank.Hull.Toward(controls.heading(), class.HullTurn)
			motion = b.steer(tank, controls.heading().Vec(), class.Speed)
		}
		tank.Vel = b.slide(tank, motion.Add(b.jostle(tank, motion)))
	}
	for _, tank := range b.Tanks.All() {
		tank.Pos = tank.Pos.Add(tank.Vel)
	}
}

// slide returns as much of a motion as the map allows.
func (b *battle) slide(tank *Tank, motion fixed.Vec) fixed.Vec {
	return b.content.Map.tiles.Slide(tank.box(), motion, stopsTanks, b.broken())
}

func (b *battle) blocked(area grid.Box) bool {
	return b.content.Map.tiles.Overlaps(area, stopsTanks, b.broken())
}

// steer returns the motion that a tank wants. That is straight ahead, unless it
// has caught a corner: then it steps sideways toward the way past.
func (b *battle) steer(tank *Tank, forward fixed.Vec, speed fixed.Num) fixed.Vec {
	ahead := forward.Scale(speed)
	diagonal := forward.X != 0 && forward.Y != 0
	if diagonal || b.slide(tank, ahead) != (fixed.Vec{}) {
		return ahead
	}
	// A lane runs along the middle of a row or a column. Try the nearer first.
	right := rightOf(forward)
	across := tank.Pos.Dot(right)
	nearer := fixed.FromInt(across.Floor()) + fixed.Half - across
	farther := nearer + fixed.One
	if nearer > 0 {
		farther = nearer - fixed.One
	}
	for _, offset := range [...]fixed.Num{nearer, farther} {
		inLane := tank.box().Moved(right.Scale(offset))
		if offset.Abs() <= cornerReach && !b.blocked(inLane.Swept(ahead)) {
			return right.Scale(offset.Clamp(-speed, speed))
		}
	}
	return ahead
}

// jostle returns the push that a tank gets from those it touches. Tanks meet as
// soft discs, which have no corners to catch on.
func (b *battle) jostle(tank *Tank, motion fixed.Vec) (push fixed.Vec) {
	for _, id := range b.tanksIn(grid.Around(tank.Pos, bumperReach-TankRadius)) {
		other := b.Tanks.Get(id)
		if other == tank || !tank.Pos.Within(bumperReach, other.Pos) {
			continue
		}
		away := tank.Pos.Sub(other.Pos)
		// Each of the two gives way by half.
		share := (bumperReach - away.Length()) / 2
		if away == (fixed.Vec{}) {
			away.X = fixed.Num(tank.Seat) - fixed.Num(other.Seat)
		}
		away = away.WithLength(share)
		push = push.Add(away).Add(glance(motion, away))
	}
	return push
}

// glance turns a push that opposes a motion to the side, so that tanks slip
// round each other even when they meet dead ahead.
func glance(motion, push fixed.Vec) fixed.Vec {
	if motion.Dot(push) >= 0 {
		return fixed.Vec{}
	}
	aside := rightOf(push).Scale(fixed.Half)
	if motion.Cross(push) >= 0 {
		return aside.Neg()
	}
	return aside
}

func rightOf(forward fixed.Vec) fixed.Vec {
	return fixed.Vec{X: -forward.Y, Y: forward.X}
}
