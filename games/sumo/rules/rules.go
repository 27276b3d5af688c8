// Package rules is the game: four pucks on an ice floe, who score by knocking each other off.
package rules

import (
	"slices"

	"github.com/tickwell/tickwell/asset"
	"github.com/tickwell/tickwell/sim"
	"github.com/tickwell/tickwell/sim/fixed"
)

// Game runs on the server and on every player's device, in every mode.
var Game = sim.Game[World, Controls]{
	Name: "sumo", Teams: []int{1, 1, 1, 1}, TickRate: 30,
	Load: asset.LoadRow[Tuning]("tuning"), Init: start, Step: step, NewBot: newBot,
}

// Tuning is the workbook content/tables/tuning.xlsx.
type Tuning struct {
	Floe, Push, Glide, Dash, Bounce fixed.Num
	DashTicks, MatchTicks           sim.Tick
}

// World is all that changes in a match. Tickwell copies, checks and sends it for you.
type World struct {
	Pucks  sim.Pool[Puck] `sim:"cap=4"`
	Scores [4]int16
	Floe   fixed.Num `sim:"smooth"`
}

// Puck is a player's piece. Its radius is 1.
type Puck struct {
	Owner    sim.Seat  `sim:"owner"`
	Pos      fixed.Vec `sim:"rate=Vel,smooth=2"`
	Vel      fixed.Vec
	NextDash sim.Tick
	Pusher   sim.Seat // who scores if it falls
}

// Controls is what one player does on one tick.
type Controls struct {
	X, Y int8 `sim:"range=-10..10"`
	Dash bool `sim:"tap"`
}

func start(world *World, setup *sim.Setup) {
	world.Floe = sim.Content[Tuning](setup).Floe
	for seat := range setup.Players {
		world.Pucks.Add(newPuck(world, sim.Seat(seat)))
	}
}

func newPuck(world *World, seat sim.Seat) Puck {
	corner := fixed.EighthTurn + fixed.QuarterTurn*fixed.Angle(seat)
	return Puck{Owner: seat, Pusher: seat, Pos: corner.Vec().Scale(world.Floe / 2)}
}

func step(world *World, frame *sim.Frame, inputs []Controls) {
	tuning := sim.Content[Tuning](frame.Setup)
	for _, puck := range world.Pucks.All() {
		controls := inputs[puck.Owner]
		heading := fixed.Vec{X: fixed.FromInt(controls.X), Y: fixed.FromInt(controls.Y)}
		puck.Vel = puck.Vel.Scale(tuning.Glide).Add(heading.WithLength(tuning.Push))
		if controls.Dash && frame.Tick >= puck.NextDash {
			puck.Vel, puck.NextDash = heading.WithLength(tuning.Dash), frame.Tick+tuning.DashTicks
		}
		puck.Pos = puck.Pos.Add(puck.Vel)
		for _, other := range world.Pucks.All() {
			bump(puck, other, tuning.Bounce)
		}
		if puck.Pos.Length() > world.Floe {
			if puck.Pusher != puck.Owner {
				world.Scores[puck.Pusher]++
			}
			*puck = newPuck(world, puck.Owner)
		}
	}
	// If the lead is shared when the time is up, the next point decides.
	scores := world.Scores[:]
	leader := slices.Index(scores, slices.Max(scores))
	if frame.Tick >= tuning.MatchTicks && !slices.Contains(scores[leader+1:], scores[leader]) {
		frame.Finish(sim.Result{Winner: leader})
	}
}

func bump(puck, other *Puck, bounce fixed.Num) {
	toward := other.Pos.Sub(puck.Pos).WithLength(fixed.One)
	if closing := puck.Vel.Sub(other.Vel).Dot(toward); closing > 0 && puck.Pos.Within(2*fixed.One, other.Pos) {
		kick := toward.Scale(closing + bounce)
		puck.Vel, other.Vel = puck.Vel.Sub(kick), other.Vel.Add(kick)
		puck.Pusher, other.Pusher = other.Owner, puck.Owner
	}
}
