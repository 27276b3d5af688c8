package rules_test

import (
	"io/fs"
	"reflect"
	"testing"
	"testing/fstest"

	"github.com/tickwell/tickwell/games/tanks/rules"
	"github.com/tickwell/tickwell/sim"
	"github.com/tickwell/tickwell/sim/fixed"
	"github.com/tickwell/tickwell/sim/grid"
)

// Stories have content of their own, so that tuning the game breaks none.
const (
	yardTanks = `[
		{"name": "Light", "health": 50, "speed": 3.75, "hullTurn": 675, "reload": 0.5, "damage": 25, "shellSpeed": 15, "range": 8},
		{"name": "Heavy", "health": 200, "speed": 7, "hullTurn": 360, "reload": 1, "damage": 60, "shellSpeed": 120, "range": 12}]`
	yardMatch = `[{"duration": 60, "baseHealth": 100, "respawn": 2, "shield": 1, "reveal": 1, "spotDistance": 2}]`
	yardMap   = `{
		"legend": {".": "ground", "B": "brick", "#": "steel", "~": "water", "*": "bush"},
		"rows": [
			"####################",
			"#..................#",
			"#.......B..........#",
			"#.......B..........#",
			"#.......#..........#",
			"#..................#",
			"#.......#..........#",
			"#.......~..........#",
			"#.......*..........#",
			"#..................#",
			"#..................#",
			"#..................#",
			"#..................#",
			"####################"],
		"objects": [
			{"kind": "base", "team": 0, "x": 1, "y": 10},
			{"kind": "base", "team": 1, "x": 17, "y": 10},
			{"kind": "spawn", "team": 0, "x": 1, "y": 1},
			{"kind": "spawn", "team": 0, "x": 1, "y": 3},
			{"kind": "spawn", "team": 0, "x": 1, "y": 5},
			{"kind": "spawn", "team": 1, "x": 18, "y": 1},
			{"kind": "spawn", "team": 1, "x": 18, "y": 3},
			{"kind": "spawn", "team": 1, "x": 18, "y": 5}]}`

	second = rules.TickRate
)

// The cast. All but the heavy friend drive light tanks.
const (
	hero        sim.Seat = 0
	heavyFriend sim.Seat = 1
	friend      sim.Seat = 2
	enemy       sim.Seat = 3
	otherEnemy  sim.Seat = 5
)

var (
	fireEast = rules.Controls{Aim: rules.AimAt(0), Fire: true}
	fireWest = rules.Controls{Aim: rules.AimAt(fixed.HalfTurn), Fire: true}
)

func yardFiles() fstest.MapFS {
	return fstest.MapFS{
		"tanks.json": {Data: []byte(yardTanks)},
		"match.json": {Data: []byte(yardMatch)},
		"map.json":   {Data: []byte(yardMap)},
	}
}

// story is a match that a test directs. Controls stay held until changed.
type story struct {
	*rules.World
	game     *sim.Rules
	state    sim.State
	level    *rules.Map
	controls [rules.SeatCount]rules.Controls
	bots     [rules.SeatCount]sim.Driver
	inputs   [rules.SeatCount][]byte
	commands []sim.Command
	events   []any
	result   *sim.Result
}

func compile(t testing.TB, files fs.FS) *sim.Rules {
	t.Helper()
	game, err := rules.Game.Compile(files)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func newMatch(game *sim.Rules, seed uint64) *story {
	state := game.NewState(sim.Setup{Seed: seed, TickRate: game.TickRate, Players: sim.EmptySeats(game.Teams)})
	level := &sim.Content[rules.Content](state.Setup()).Map
	return &story{World: state.World().(*rules.World), game: game, state: state, level: level}
}

func newStory(t *testing.T) *story { return newMatch(compile(t, yardFiles()), 1) }

// put moves a tank to the middle of a cell, and takes its shield away.
func (s *story) put(seat sim.Seat, x, y int32) *rules.Tank {
	tank := s.Tank(seat)
	tank.Pos, tank.ShieldedUntil = at(x, y), 0
	return tank
}

func at(x, y int32) fixed.Vec { return grid.Cell{X: x, Y: y}.Center() }

func (s *story) step() (events sim.Events) {
	for seat, bot := range s.bots {
		if bot != nil {
			s.inputs[seat] = bot(s.inputs[seat][:0], s.state)
		} else {
			s.inputs[seat] = sim.AppendInput(s.inputs[seat][:0], s.game, s.controls[seat])
		}
	}
	events, s.result = s.state.Step(s.inputs[:], nil, s.commands)
	s.commands = nil
	return events
}

// run plays so many ticks, or to the result, and keeps the events.
func (s *story) run(ticks sim.Tick) {
	for ; ticks > 0 && s.result == nil; ticks-- {
		for event := range s.game.SplitEvents(s.step()) {
			s.events = append(s.events, reflect.ValueOf(s.state.DecodeEvent(event)).Elem().Interface())
		}
	}
}

// tap holds controls for one tick, and waits for a shell to land.
func (s *story) tap(seat sim.Seat, controls rules.Controls) {
	s.controls[seat] = controls
	s.run(1)
	s.controls[seat] = rules.Controls{}
	s.run(second * 2 / 3)
}

// sees reports whether one seat's copy of the world has another's tank.
func (s *story) sees(viewer, subject sim.Seat) bool {
	view := s.state.Clone()
	view.Filter(s.state, viewer)
	return view.World().(*rules.World).Tank(subject) != nil
}

func eventsOf[T any](s *story) (found []T) {
	for _, event := range s.events {
		if typed, ok := event.(T); ok {
			found = append(found, typed)
		}
	}
	return found
}

func onlyEvent[T any](t *testing.T, s *story) *T {
	t.Helper()
	found := eventsOf[T](s)
	if len(found) != 1 {
		t.Fatalf("want one %v, got %+v", reflect.TypeFor[T](), found)
	}
	return &found[0]
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}
