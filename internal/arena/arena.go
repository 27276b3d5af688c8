// Package arena is a small game for the toolkit's own tests. Runners cross a
// field and throw balls at each other, and see only what is near.
package arena

import (
	"github.com/tickwell/tickwell/sim"
	"github.com/tickwell/tickwell/sim/fixed"
)

// Sizes, in the field's whole units.
const (
	Field     = 4000
	Sight     = 1500
	Radius    = 100
	RunSpeed  = 12
	BallSpeed = 60
)

// Lengths of time, in ticks.
const (
	TickRate = 30
	Reload   = 10
	BallLife = 24
)

// Seats is the number of runners.
const Seats = 4

// Point is a place or a velocity.
type Point struct{ X, Y int16 }

// Within reports whether two points are no further apart than a distance on
// either axis.
func (p Point) Within(distance int16, other Point) bool {
	return max(p.X-other.X, other.X-p.X, p.Y-other.Y, other.Y-p.Y) <= distance
}

func (p Point) plus(other Point) Point { return Point{p.X + other.X, p.Y + other.Y} }

// World is the state.
type World struct {
	Runners sim.Pool[Runner] `sim:"cap=4"`
	Balls   sim.Pool[Ball]   `sim:"cap=32"`
	Score   [Seats]int32
	// Said folds in each seat's commands, so it shows their count and order.
	Said   [Seats]Tally
	Random fixed.Rand
}

// Tally sums up a run of commands.
type Tally struct{ Count, Hash uint32 }

// Add folds in one more.
func (t *Tally) Add(value uint32) { t.Count, t.Hash = t.Count+1, t.Hash*31+value }

// Runner is a seat's piece.
type Runner struct {
	Seat   sim.Seat `sim:"owner"`
	Pos    Point    `sim:"rate=Vel"`
	Vel    Point
	Loaded sim.Tick
}

// Ball is in flight.
type Ball struct {
	Seat   sim.Seat `sim:"owner"`
	Pos    Point    `sim:"rate=Vel,smooth=200"`
	Vel    Point
	Thrown sim.Tick
}

// Input is one tick's controls. The aim is in 127ths of BallSpeed.
type Input struct {
	X, Y       int8 `sim:"range=-1..1"`
	AimX, AimY int8
	Throw      bool `sim:"tap"`
}

// Say is a command.
type Say struct {
	Value uint32 `sim:"range=0..1000000"`
}

// Hit is a claim.
type Hit struct {
	Thrown sim.Tick `sim:"key"`
	Target sim.Seat
}

// Throw is a predicted event.
type Throw struct {
	Seat sim.Seat `sim:"key,owner"`
	Pos  Point
}

// Struck is a confirmed event.
type Struck struct {
	By, Target sim.Seat
	Thrown     sim.Tick
}

// Game returns the game for matches of a length.
func Game(length sim.Tick) sim.Game[World, Input] {
	return sim.Game[World, Input]{
		Name: "arena", Teams: []int{2, 2}, TickRate: TickRate,
		Init: start, NewBot: newBot, Visible: visible,
		Events:   []sim.EventKind{sim.Predicted[Throw](), sim.Confirmed[Struck]()},
		Commands: []sim.CommandKind{sim.Accept[Say]()},
		Hits:     sim.ClaimHits(claim, verify),
		Step: func(world *World, frame *sim.Frame, inputs []Input) {
			if step(world, frame, inputs); frame.Tick >= length {
				frame.Finish(sim.Result{Winner: leader(world)})
			}
		},
	}
}

// Rules compiles a game that is known to be valid.
func Rules(game sim.Game[World, Input]) *sim.Rules {
	rules, err := game.Compile(nil)
	if err != nil {
		panic(err)
	}
	return rules
}

// RunnerOf returns nil if the seat's runner is hidden.
func (w *World) RunnerOf(seat sim.Seat) *Runner {
	for _, runner := range w.Runners.All() {
		if runner.Seat == seat {
			return runner
		}
	}
	return nil
}

func start(world *World, setup *sim.Setup) {
	world.Random = fixed.NewRand(setup.Seed)
	for seat := range sim.Seat(Seats) {
		world.Runners.Add(Runner{Seat: seat, Pos: Point{int16(world.Random.Below(Field)), int16(world.Random.Below(Field))}})
	}
}

func step(world *World, frame *sim.Frame, inputs []Input) {
	for seat, said := range sim.Commands[Say](frame) {
		world.Said[seat].Add(said.Value)
	}
	for seat, hit := range sim.Commands[Hit](frame) {
		if id, ball := world.ballOf(seat, hit.Thrown); ball != nil {
			strike(world, frame, id, hit.Target)
		}
	}
	for _, runner := range world.Runners.All() {
		run(world, frame, runner, inputs[runner.Seat])
	}
	for id, ball := range world.Balls.All() {
		ball.Pos = ball.Pos.plus(ball.Vel)
		if target := targetOf(world, ball.Seat, ball.Pos, Radius); target != nil {
			strike(world, frame, id, target.Seat)
		} else if frame.Tick-ball.Thrown >= BallLife {
			world.Balls.Remove(id)
		}
	}
}

func run(world *World, frame *sim.Frame, runner *Runner, input Input) {
	runner.Vel = Point{int16(input.X) * RunSpeed, int16(input.Y) * RunSpeed}
	if !runner.Pos.plus(runner.Vel).Within(Field/2, Point{Field / 2, Field / 2}) {
		runner.Vel = Point{}
	}
	runner.Pos = runner.Pos.plus(runner.Vel)
	if input.Throw && frame.Tick >= runner.Loaded {
		runner.Loaded = frame.Tick + Reload
		velocity := Point{int16(input.AimX) * BallSpeed / 127, int16(input.AimY) * BallSpeed / 127}
		world.Balls.Add(Ball{Seat: runner.Seat, Pos: runner.Pos, Vel: velocity, Thrown: frame.Tick})
		sim.Emit(frame, Throw{Seat: runner.Seat, Pos: runner.Pos})
	}
}

func targetOf(world *World, thrower sim.Seat, at Point, reach int16) *Runner {
	for _, runner := range world.Runners.All() {
		if runner.Seat != thrower && runner.Pos.Within(reach, at) {
			return runner
		}
	}
	return nil
}

func strike(world *World, frame *sim.Frame, id sim.ID, target sim.Seat) {
	ball := world.Balls.Get(id)
	world.Score[ball.Seat]++
	sim.Emit(frame, Struck{By: ball.Seat, Target: target, Thrown: ball.Thrown})
	world.Balls.Remove(id)
}

func leader(world *World) int {
	switch lead := world.Score[0] + world.Score[1] - world.Score[2] - world.Score[3]; {
	case lead > 0:
		return 0
	case lead < 0:
		return 1
	}
	return sim.Draw
}

func visible(world *World, _ *sim.Setup, seat sim.Seat, thing any) bool {
	eye := world.RunnerOf(seat).Pos
	switch thing := thing.(type) {
	case *Runner:
		return thing.Pos.Within(Sight, eye)
	case *Ball:
		return thing.Pos.Within(Sight, eye)
	case *Throw:
		return thing.Pos.Within(Sight, eye)
	}
	return true
}
