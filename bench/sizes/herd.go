package main

import (
	"math"

	"github.com/tickwell/tickwell/sim"
	"github.com/tickwell/tickwell/sim/fixed"
)

const (
	maxSeats = 100
	// The field has this many squares for each unit, whatever the herd's size.
	areaPerUnit = 16
	// sight shows about 140 units of a large herd.
	sight      = 27 * fixed.One
	unitRadius = fixed.One / 2
	fullHealth = 5
)

// herd describes a game.
type herd struct {
	units, seats, rate int
	hides              bool
	// noise is how many more events each tick has.
	noise int
}

type unit struct {
	Pos     fixed.Vec `sim:"rate=Vel,smooth=4"`
	Vel     fixed.Vec
	Heading fixed.Angle `sim:"smooth"`
	Health  int16
	Seat    sim.Seat `sim:"owner"`
	TurnAt  sim.Tick
}

// steering moves a seat's camera. Aim changes on every tick, as a mouse does.
type steering struct {
	X, Y int8
	Aim  fixed.Angle
}

type bump struct {
	Unit sim.ID   `sim:"key"`
	Seat sim.Seat `sim:"owner"`
	Pos  fixed.Vec
}

// field is a world but for its pool, whose capacity is part of its type.
type field struct {
	Cameras [maxSeats]struct{ X, Y int16 }
	Random  fixed.Rand
}

type world interface {
	parts() (*field, *sim.Pool[unit])
}

type smallWorld struct {
	Field field
	Units sim.Pool[unit] `sim:"cap=64"`
}

type mediumWorld struct {
	Field field
	Units sim.Pool[unit] `sim:"cap=640"`
}

type largeWorld struct {
	Field field
	Units sim.Pool[unit] `sim:"cap=6400"`
}

func (w *smallWorld) parts() (*field, *sim.Pool[unit])  { return &w.Field, &w.Units }
func (w *mediumWorld) parts() (*field, *sim.Pool[unit]) { return &w.Field, &w.Units }
func (w *largeWorld) parts() (*field, *sim.Pool[unit])  { return &w.Field, &w.Units }

func (h herd) rules() *sim.Rules {
	switch {
	case h.units <= 50:
		return compile(h, (*smallWorld).parts)
	case h.units <= 500:
		return compile(h, (*mediumWorld).parts)
	}
	return compile(h, (*largeWorld).parts)
}

func compile[World any](h herd, parts func(*World) (*field, *sim.Pool[unit])) *sim.Rules {
	side := int32(math.Sqrt(float64(h.units * areaPerUnit)))
	game := sim.Game[World, steering]{
		Name: "herd", Teams: []int{h.seats}, TickRate: h.rate, Events: []sim.EventKind{sim.Predicted[bump]()},
		Init: func(world *World, setup *sim.Setup) {
			field, units := parts(world)
			field.Random = fixed.NewRand(setup.Seed)
			for seat := range h.seats {
				field.Cameras[seat].X, field.Cameras[seat].Y = int16(field.Random.Below(side)), int16(field.Random.Below(side))
			}
			for born := range h.units {
				units.Add(field.newUnit(sim.Seat(born%h.seats), side))
			}
		},
		Step: func(world *World, frame *sim.Frame, inputs []steering) {
			field, units := parts(world)
			field.pan(frame, inputs, side)
			field.walk(frame, units, side)
			field.jostle(frame, units, side)
			for each := range h.noise {
				sim.Emit(frame, bump{Unit: sim.ID(int(frame.Tick)*h.noise + each), Seat: sim.Seat(each % h.seats)})
			}
		},
	}
	if h.hides {
		game.Visible = func(world *World, _ *sim.Setup, seat sim.Seat, thing any) bool {
			field, _ := parts(world)
			return field.shows(seat, thing)
		}
	}
	rules, err := game.Compile(nil)
	check(err)
	return rules
}
