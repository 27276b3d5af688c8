package arena

import (
	"github.com/tickwell/tickwell/sim"
	"github.com/tickwell/tickwell/sim/fixed"
)

// bot wanders, and throws at whoever is in range.
type bot struct {
	seat   sim.Seat
	random fixed.Rand
	input  Input
}

func newBot(seat sim.Seat, setup *sim.Setup) sim.Bot[World, Input] {
	return &bot{seat: seat, random: fixed.NewRand(setup.Seed + uint64(seat) + 1)}
}

func (b *bot) Think(world *World, _ sim.Tick) Input {
	const ticksBetweenTurns = 20
	if b.random.Below(ticksBetweenTurns) == 0 {
		b.input.X, b.input.Y = int8(b.random.Below(3)-1), int8(b.random.Below(3)-1)
	}
	own := world.RunnerOf(b.seat)
	target := targetOf(world, b.seat, own.Pos, BallSpeed*BallLife)
	if b.input.Throw = target != nil && target.Pos != own.Pos; b.input.Throw {
		across, down := int32(target.Pos.X-own.Pos.X), int32(target.Pos.Y-own.Pos.Y)
		longer := max(across, -across, down, -down)
		b.input.AimX, b.input.AimY = int8(127*across/longer), int8(127*down/longer)
	}
	return b.input
}
