package main

import (
	"github.com/tickwell/tickwell/bench/internal/workload"
	"github.com/tickwell/tickwell/sim"
	"github.com/tickwell/tickwell/sim/fixed"
)

// These match colyseus/state.js.
const (
	shells        = 12
	tankSpeed     = 5
	shellSpeed    = 20
	ticksPerTurn  = 10
	ticksPerShell = 2
	fullHealth    = 100
)

type body struct {
	Pos struct{ X, Y uint16 } `sim:"rate=Vel"`
	Vel struct{ X, Y int8 }
}

type tank struct {
	body
	Health uint8
}

type world struct {
	Tanks  sim.Pool[tank] `sim:"cap=6"`
	Shells sim.Pool[body] `sim:"cap=12"`
	Random fixed.Rand
}

func (b *body) steer(random *fixed.Rand, speed int8) {
	b.Vel.X, b.Vel.Y = speed*int8(2*random.Below(2)-1), speed*int8(2*random.Below(2)-1)
}

func (b *body) move() { b.Pos.X, b.Pos.Y = b.Pos.X+uint16(b.Vel.X), b.Pos.Y+uint16(b.Vel.Y) }

func newBody(random *fixed.Rand, speed int8) (made body) {
	made.Pos.X, made.Pos.Y = uint16(random.Uint32()), uint16(random.Uint32())
	made.steer(random, speed)
	return made
}

var game = sim.Game[world, [workload.InputSize]byte]{
	Name: "state", Teams: []int{workload.Seats}, TickRate: workload.TickRate,
	Init: func(w *world, setup *sim.Setup) {
		w.Random = fixed.NewRand(setup.Seed)
		for range workload.Seats {
			w.Tanks.Add(tank{body: newBody(&w.Random, tankSpeed), Health: fullHealth})
		}
		for range shells {
			w.Shells.Add(newBody(&w.Random, shellSpeed))
		}
	},
	Step: func(w *world, frame *sim.Frame, _ [][workload.InputSize]byte) {
		tick := int(frame.Tick)
		for id, each := range w.Tanks.All() {
			if w.Random.Below(ticksPerTurn) == 0 {
				// A turn always changes the heading, by a quarter either way.
				way := int8(2*w.Random.Below(2) - 1)
				each.Vel.X, each.Vel.Y = way*each.Vel.Y, -way*each.Vel.X
			}
			if each.move(); tick%workload.TickRate == 0 && id.Slot() == tick/workload.TickRate%workload.Seats {
				each.Health--
			}
		}
		for id, each := range w.Shells.All() {
			if each.move(); tick%ticksPerShell == 0 && id.Slot() == tick/ticksPerShell%shells {
				w.Shells.Remove(id)
				w.Shells.Add(newBody(&w.Random, shellSpeed))
			}
		}
	},
}
