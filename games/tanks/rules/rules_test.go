package rules

import (
	"flag"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tickwell/tickwell/games/tanks/content"
	"github.com/tickwell/tickwell/sim"
	"github.com/tickwell/tickwell/sim/fixed"
	"github.com/tickwell/tickwell/sim/grid"
	"github.com/tickwell/tickwell/simtest"
)

var botMatches = flag.Uint64("matches", 30, "how many matches TestBotsFightFairlyAndNeverStick plays")

// field is a match that a test plays by hand. Tanks are at their spawns until moved.
type field struct {
	*World
	rules    *sim.Rules
	state    sim.State
	content  *Content
	controls [Seats]Controls
	commands []sim.Command
	events   []string
	result   *sim.Result
}

func newField(t testing.TB, seed uint64) *field {
	rules, err := Game.Compile(content.Files)
	if err != nil {
		t.Fatal(err)
	}
	state := rules.NewState(sim.Setup{Seed: seed, Players: sim.EmptySeats(rules.Teams)})
	return &field{World: state.World().(*World), rules: rules, state: state, content: sim.Content[Content](state.Setup())}
}

func (f *field) put(seat sim.Seat, x, y int32) *Tank {
	tank := f.TankOf(seat)
	tank.Pos, tank.ShieldUntil = grid.Cell{X: x, Y: y}.Center(), 0
	return tank
}

func (f *field) run(ticks sim.Tick) {
	for ; ticks > 0 && f.result == nil; ticks-- {
		var inputs [][]byte
		for _, controls := range f.controls {
			inputs = append(inputs, sim.AppendInput(nil, f.rules, controls))
		}
		var events sim.Events
		events, f.result = f.state.Step(inputs, nil, f.commands)
		for event := range f.rules.SplitEvents(events) {
			f.events = append(f.events, f.rules.EventName(event))
		}
		f.commands = nil
	}
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

var (
	fireEast = Controls{Aiming: true, Fire: true}
	fireWest = Controls{Aiming: true, Aim: 128, Fire: true}
)

func TestBrickBreaksSteelEnduresAndWaterStopsOnlyTanks(t *testing.T) {
	f := newField(t, 0)
	f.put(0, 6, 6)
	f.put(1, 6, 13)
	swimmer, target := f.put(2, 10, 8), f.put(3, 16, 8)
	f.controls = [Seats]Controls{fireEast, fireEast, {MoveX: 1, Fire: true}}
	f.run(TickRate * 2 / 3)
	expect(t, "the brick", f.TerrainAt(f.content.Map, grid.Cell{X: 8, Y: 6}), Rubble)
	expect(t, "the steel", f.TerrainAt(f.content.Map, grid.Cell{X: 7, Y: 13}), Steel)
	expect(t, "the tank at the shore", swimmer.Pos.X, fixed.FromInt(11)-TankRadius)
	expect(t, "the health across the water", target.Health, 75)
}

func TestTankRoundsACornerIntoAGapAndSlidesAlongAnEnemy(t *testing.T) {
	f := newField(t, 0)
	caught, slider := f.put(0, 3, 10), f.put(1, 10, 26)
	caught.Pos.Y -= fixed.One / 3
	f.put(3, 11, 26)
	f.controls = [Seats]Controls{{MoveX: 1}, {MoveX: 1}}
	f.run(TickRate)
	if caught.Pos.X < fixed.FromInt(6) || slider.Pos.X > fixed.FromInt(11) {
		t.Errorf("the tank at the corner got to %v, and the one behind an enemy to %v", caught.Pos, slider.Pos)
	}
	f.controls[1].MoveY = -1
	if f.run(TickRate); slider.Pos.X < fixed.FromInt(12) {
		t.Errorf("steering round the enemy got to %v", slider.Pos)
	}
}

func TestKillIsFollowedByAShieldedRespawnInTheChosenClass(t *testing.T) {
	f := newField(t, 0)
	f.put(0, 8, 26)
	friend := f.put(1, 9, 26)
	f.put(3, 11, 26)
	f.commands = []sim.Command{
		{Seat: 3, Data: sim.AppendCommand(nil, f.rules, ChooseClass{Class: 2})},
		{Seat: 3, Data: sim.AppendCommand(nil, f.rules, ChooseClass{Class: 200})},
	}
	f.controls[0] = fireEast
	f.run(3 * TickRate)
	expect(t, "the friend in between", friend.Health, 100)
	expect(t, "kills and deaths", [2]uint16{f.Records[0].Kills, f.Records[3].Deaths}, [2]uint16{1, 1})
	expect(t, "the wreck is gone", f.TankOf(3) == nil, true)

	f.controls[0].Fire = false
	f.run(f.Records[3].RespawnAt - f.state.Tick())
	f.TankOf(3).Pos, f.controls[0].Fire = grid.Cell{X: 11, Y: 26}.Center(), true
	f.run(TickRate)
	expect(t, "the new tank's health", f.TankOf(3).Health, 150)
	expect(t, "the events", slices.Contains(f.events, "TankDestroyed") && slices.Contains(f.events, "Respawned"), true)
}

func TestBushAndDistanceHideEnemiesUntilTheyAreCloseOrFire(t *testing.T) {
	f := newField(t, 0)
	scout, lurker := f.put(0, 10, 1), f.put(3, 20, 2)
	sees := func(seat sim.Seat, tank *Tank) bool { return f.state.Shows(seat, tank) }
	expect(t, "from afar, as a friend, across the map", [3]bool{sees(0, lurker), sees(4, lurker), sees(0, f.TankOf(4))}, [3]bool{false, true, false})
	f.controls[3] = fireEast
	f.run(1)
	expect(t, "after a shot, to the scout's teammate", sees(1, lurker), true)
	f.controls[3].Fire = false
	f.run(f.content.ShotReveals)
	expect(t, "a while later", sees(0, lurker), false)
	scout.Pos.X = fixed.FromInt(18)
	expect(t, "from close by", sees(0, lurker), true)
}

func TestResults(t *testing.T) {
	siege := newField(t, 0)
	siege.put(3, 6, 13)
	siege.put(4, 40, 13)
	siege.controls[3], siege.controls[4] = fireWest, fireEast
	siege.run(siege.content.Length - 1)
	expect(t, "the bases", siege.BaseHealth, [Teams]int16{0, 400})
	expect(t, "the winner of a siege", siege.result.Winner, 1)

	for kills, want := range []int{sim.Draw, 0} {
		idle := newField(t, 0)
		idle.Records[2].Kills = uint16(kills)
		idle.run(1_000_000)
		expect(t, "the clock", idle.state.Tick(), 180*TickRate)
		expect(t, "the winner on time", idle.result.Winner, want)
	}
}

func TestClaimNeedsAShellThatIsAboutToLandAndSpendsIt(t *testing.T) {
	f := newField(t, 0)
	f.put(0, 8, 26)
	target := f.put(3, 12, 26)
	f.controls[0] = fireEast
	claim := sim.AppendCommand(nil, f.rules, Hit{Fired: 2, Target: 3})
	f.run(3)
	expect(t, "verified while far off", f.state.Verify(0, claim) != nil, false)
	f.run(3)
	var found []byte
	f.state.Claim(0, func(command []byte) { found = slices.Clone(command) })
	expect(t, "the corrected claim", string(f.state.Verify(0, claim)), string(found))
	expect(t, "verified for another seat", f.state.Verify(1, claim) != nil, false)

	target.Pos.Y -= 2 * fixed.One
	f.commands = []sim.Command{{Data: found}, {Data: found}}
	f.run(5)
	expect(t, "the health of the tank that had moved on", target.Health, 75)
}

// botMatch returns a function that plays one tick with a bot in every seat.
func (f *field) botMatch() func() {
	bots, inputs := make([]sim.Driver, Seats), make([][]byte, Seats)
	for seat := range bots {
		bots[seat] = f.state.NewBot(sim.Seat(seat))
	}
	return func() {
		for seat, think := range bots {
			inputs[seat] = think(inputs[seat][:0], f.state)
		}
		_, f.result = f.state.Step(inputs, nil, nil)
	}
}

func TestBotsFightFairlyAndNeverStick(t *testing.T) {
	const stuckAfter = 10 * TickRate
	wins, kills, razed, ticks := map[int]int{}, 0, 0, sim.Tick(0)
	for seed := range *botMatches {
		f := newField(t, seed)
		var cells [Seats]grid.Cell
		var since [Seats]sim.Tick
		for play := f.botMatch(); f.result == nil; play() {
			for _, tank := range f.Tanks.All() {
				if cell, now := grid.CellAt(tank.Pos), f.state.Tick(); cell != cells[tank.Seat] {
					cells[tank.Seat], since[tank.Seat] = cell, now
				} else if now-since[tank.Seat] > stuckAfter {
					t.Fatalf("seed %d: seat %d is stuck at %v on tick %d", seed, tank.Seat, tank.Pos, now)
				}
				if f.content.Map.tiles.Overlaps(tank.box(), stopsTanks, f.rubble()) {
					t.Fatalf("seed %d: seat %d is in a wall at %v", seed, tank.Seat, tank.Pos)
				}
			}
		}
		wins[f.result.Winner]++
		kills, ticks = kills+f.Kills(0)+f.Kills(1), ticks+f.state.Tick()
		if min(f.BaseHealth[0], f.BaseHealth[1]) < f.content.FullBaseHealth {
			razed++
		}
	}
	matches := int(*botMatches)
	t.Logf("wins %v; %d kills and %d s a match; a base was damaged in %d", wins, kills/matches, int(ticks)/TickRate/matches, razed)
	if max(wins[0], wins[1]) > matches*3/4 || kills < 10*matches || razed < matches/2 {
		t.Error("the fights are one-sided or tame")
	}
}

func TestTickOfRulesAndBotsAllocatesNothing(t *testing.T) {
	play := newField(t, 1).botMatch()
	tenSeconds := func() {
		for range 10 * TickRate {
			play()
		}
	}
	tenSeconds()
	expect(t, "allocations", testing.AllocsPerRun(5, tenSeconds), 0)
}

func TestRulesStayInSyncInEveryMode(t *testing.T) { simtest.Check(t, newField(t, 0).rules) }

func TestBadContentNamesItsFileAndCause(t *testing.T) {
	for _, each := range []struct{ file, old, changed, want string }{
		{"tanks.json", `"speed": 5.4`, `"speed": -1`, "tanks.json: row 2 (Light): speed is -1; it must be above 0"},
		{"tanks.json", `"damage"`, `"dmg"`, `tanks.json: json: unknown field "dmg"`},
		{"match.json", `"length": 180,`, ``, "match.json: length is 0"},
		{"map.json", `"@..##..`, `"@..#?..`, `map.json: row 4, column 5: the legend does not make '?'`},
		{"map.json", `"x": 2, "y": 10`, `"x": 0, "y": 10`, "object 2 (spawn at 0, 10): the cell 0, 10 is not open ground"},
		{"map.json", `"#": "brick"`, `"#": "steel"`, "there is no way from 2, 10 to the base of team 0"},
	} {
		files := fstest.MapFS{}
		names, _ := fs.Glob(content.Files, "*.json")
		for _, name := range names {
			text, _ := content.Files.ReadFile(name)
			if name == each.file {
				text = []byte(strings.Replace(string(text), each.old, each.changed, 1))
			}
			files[name] = &fstest.MapFile{Data: text}
		}
		if _, err := Game.Compile(files); !strings.Contains(fmt.Sprint(err), each.want) {
			t.Errorf("got %v, want %q", err, each.want)
		}
	}
}

func BenchmarkTickWithBots(b *testing.B) {
	f := newField(b, 1)
	start, play := f.state.Clone(), f.botMatch()
	for b.Loop() {
		if play(); f.result != nil {
			f.state.CopyFrom(start)
		}
	}
}

func Example() {
	rules, err := Game.Compile(content.Files)
	fmt.Println(rules.Name, rules.Teams, rules.TickRate, err)
	// Output: tanks [3 3] 30 <nil>
}
