package rules

import (
	"github.com/tickwell/tickwell/sim"
	"github.com/tickwell/tickwell/sim/fixed"
)

// bot drives a seat that has no player. It runs outside Step, so it may keep
// memory of its own, such as these random numbers.
type bot struct {
	seat   sim.Seat
	random fixed.Rand
}

func newBot(seat sim.Seat, setup *sim.Setup) sim.Bot[World, Controls] {
	return &bot{seat: seat, random: fixed.NewRand(setup.Seed + uint64(seat))}
}

// Think chases the nearest rival, unless the puck is sliding toward the water.
func (b *bot) Think(world *World, _ sim.Tick) Controls {
	const foresight, dashRange, dashChance = 8 * fixed.One, 4 * fixed.One, fixed.One / 20
	var own Puck
	for _, puck := range world.Pucks.All() {
		if puck.Owner == b.seat {
			own = *puck
		}
	}
	if soon := own.Pos.Add(own.Vel.Scale(foresight)); soon.Length() > world.Floe*4/5 {
		return steer(soon.Neg(), false)
	}
	nearest := fixed.Vec{X: 2 * world.Floe}
	for _, puck := range world.Pucks.All() {
		if offset := puck.Pos.Sub(own.Pos); puck.Owner != b.seat && offset.Length() < nearest.Length() {
			nearest = offset
		}
	}
	return steer(nearest, nearest.Length() < dashRange && b.random.Chance(dashChance))
}

func steer(direction fixed.Vec, dash bool) Controls {
	direction = direction.WithLength(10 * fixed.One)
	return Controls{X: int8(direction.X.Round()), Y: int8(direction.Y.Round()), Dash: dash}
}
