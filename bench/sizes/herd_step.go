package main

import (
	"github.com/tickwell/tickwell/sim"
	"github.com/tickwell/tickwell/sim/fixed"
	"github.com/tickwell/tickwell/sim/grid"
)

func (f *field) newUnit(seat sim.Seat, side int32) unit {
	edge := fixed.Num(side) * fixed.One
	return unit{Pos: fixed.Vec{X: f.Random.Between(0, edge), Y: f.Random.Between(0, edge)}, Health: fullHealth, Seat: seat}
}

func (f *field) pan(frame *sim.Frame, inputs []steering, side int32) {
	const squaresASecond = 5
	for seat, input := range inputs {
		if camera := &f.Cameras[seat]; (int(frame.Tick)+seat)%(frame.TickRate/squaresASecond) == 0 {
			camera.X = min(max(camera.X+int16(input.X), 0), int16(side))
			camera.Y = min(max(camera.Y+int16(input.Y), 0), int16(side))
		}
	}
}

func (f *field) walk(frame *sim.Frame, units *sim.Pool[unit], side int32) {
	edge, speed := fixed.Num(side)*fixed.One, 2*fixed.One/fixed.Num(frame.TickRate)
	for _, each := range units.All() {
		if frame.Tick >= each.TurnAt {
			each.Heading, each.TurnAt = f.Random.Angle(), frame.Tick+sim.Tick(f.Random.Below(int32(4*frame.TickRate)))
			each.Vel = fixed.Vec{X: speed}.Rotate(each.Heading)
		}
		if next := each.Pos.Add(each.Vel); min(next.X, next.Y) < 0 || max(next.X, next.Y) > edge {
			each.Vel = each.Vel.Neg()
		}
		each.Pos = each.Pos.Add(each.Vel)
	}
}

type neighbours struct {
	index grid.Moving[sim.ID]
	found []sim.ID
}

func (n *neighbours) fill(units *sim.Pool[unit]) {
	n.index.Reset()
	for id, each := range units.All() {
		n.index.Insert(id, grid.Around(each.Pos, unitRadius))
	}
}

func (n *neighbours) crowd(each *unit) bool {
	n.found = n.index.AppendOverlapping(n.found[:0], grid.Around(each.Pos, unitRadius))
	return len(n.found) > 1
}

// jostle has each unit look about once a second.
func (f *field) jostle(frame *sim.Frame, units *sim.Pool[unit], side int32) {
	near := sim.Scratch[neighbours](frame)
	near.fill(units)
	for id, each := range units.All() {
		if (id.Slot()+int(frame.Tick))%frame.TickRate != 0 || !near.crowd(each) {
			continue
		}
		sim.Emit(frame, bump{Unit: id, Seat: each.Seat, Pos: each.Pos})
		if each.Health--; each.Health == 0 {
			units.Remove(id)
			units.Add(f.newUnit(each.Seat, side))
		}
	}
}

func (f *field) shows(seat sim.Seat, thing any) bool {
	camera := fixed.Vec{X: fixed.Num(f.Cameras[seat].X) * fixed.One, Y: fixed.Num(f.Cameras[seat].Y) * fixed.One}
	switch thing := thing.(type) {
	case *unit:
		return thing.Pos.Within(sight, camera)
	case *bump:
		return thing.Pos.Within(sight, camera)
	}
	return true
}

// steer is what a seat does on a tick.
func steer(seat sim.Seat, tick sim.Tick) steering {
	const ticksBetweenTurns = 40
	leg := int(tick)/ticksBetweenTurns*7 + int(seat)
	return steering{X: int8(leg%3 - 1), Y: int8(leg/3%3 - 1), Aim: fixed.Angle(int(tick)*97 + int(seat))}
}
