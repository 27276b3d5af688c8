// Package rules moves every unit on every tick.
package rules

import (
	"github.com/tickwell/tickwell/sim"
	"github.com/tickwell/tickwell/sim/fixed"
)

// Units is how many there are.
const Units = 5000

// Game never ends.
var Game = sim.Game[World, Controls]{Name: "horde", Teams: []int{1, 1}, TickRate: 30, Init: start, Step: step}

// World is the units.
type World struct {
	Units sim.Pool[Unit] `sim:"cap=5000"`
}

// Unit walks in a circle.
type Unit struct {
	Pos     fixed.Vec   `sim:"smooth"`
	Heading fixed.Angle `sim:"smooth"`
	Health  int16
	Kind    uint8
}

// Controls has the field that the benchmarks set in tanks.
type Controls struct{ Fire bool }

func start(world *World, _ *sim.Setup) {
	for number := range Units {
		world.Units.Add(Unit{Pos: fixed.Vec{X: fixed.FromInt(number % 70), Y: fixed.FromInt(number / 70)}, Heading: fixed.Angle(number * 997), Health: 100})
	}
}

func step(world *World, _ *sim.Frame, _ []Controls) {
	for _, unit := range world.Units.All() {
		unit.Heading += fixed.QuarterTurn / 64
		unit.Pos = unit.Pos.Add(unit.Heading.Vec().Scale(fixed.One / 16))
	}
}
