package simtest_test

import (
	"testing"
	"time"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/internal/arena"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/room"
	"github.com/tickwell/tickwell/sim"
	"github.com/tickwell/tickwell/sim/fixed"
	"github.com/tickwell/tickwell/simtest"
	"github.com/tickwell/tickwell/simtest/internal/virtual"
)

// farApart puts seat 0 out of the others' sight.
func farApart() *sim.Rules {
	game := arena.Game(endless)
	start := game.Init
	game.Init = func(world *arena.World, setup *sim.Setup) {
		start(world, setup)
		for _, runner := range world.Runners.All() {
			runner.Pos = arena.Point{X: 3800 * int16(min(runner.Seat, 1)), Y: 2000 + 300*int16(runner.Seat)}
		}
	}
	game.NewBot = nil
	return arena.Rules(game)
}

func TestWhatIsHiddenChangesNothingInTheBytes(t *testing.T) {
	bytesDown := func(hiddenKeys arena.Input) int {
		s := newStoryOf(t, farApart(), match.State, 2)
		blind, hidden := s.seat(0, clean, client.Options{}), s.seat(1, clean, client.Options{})
		s.Run(2 * time.Second)
		hidden.keys = hiddenKeys
		s.Run(4 * time.Second)
		world := blind.State().World().(*arena.World)
		expectEqual(t, "entities", world.Runners.Len()+world.Balls.Len(), 1)
		expectEqual(t, "events", len(blind.throws), 0)
		expectEqual(t, "the seed", blind.Header().Seed, 0)
		expectEqual(t, "the generator", world.Random, fixed.Rand{})
		expectEqual(t, "the hidden player threw", len(hidden.throws) > 0, hiddenKeys.Throw)
		return blind.Down.Bytes
	}
	expectEqual(t, "bytes", bytesDown(arena.Input{Y: -1, Throw: true, AimY: -127}), bytesDown(arena.Input{}))
}

func TestSteadyMotionCostsNoBytes(t *testing.T) {
	for _, options := range []client.Options{{}, overUDP} {
		bytesDown := func(keys arena.Input) int {
			s := newStoryOf(t, closeTogether(), match.State, 1)
			player := s.seat(0, clean, options)
			player.keys = keys
			s.Run(2 * time.Second)
			before, from := player.Down.Bytes, player.runner().Pos
			s.Run(2 * time.Second)
			expectEqual(t, "moved", player.runner().Pos != from, keys.X != 0)
			return player.Down.Bytes - before
		}
		expectEqual(t, "bytes", bytesDown(arena.Input{X: 1}), bytesDown(arena.Input{}))
	}
}

func TestMoveArrivesAfterFortyThousandIdleTicks(t *testing.T) {
	s := newStoryOf(t, closeTogether(), match.State, 2)
	watcher, idler := s.seat(0, clean, overUDP), s.seat(1, clean, overUDP)
	s.Run(40_000 * tick)
	before := watcher.World().RunnerOf(1).Pos
	idler.keys.X = 1
	s.within(300*ms, "the move", func() bool { return watcher.World().RunnerOf(1).Pos != before })
	if stats := watcher.Stats(); (stats.RoundTrip-100*ms).Abs() > 5*ms || stats.Links != 1 {
		t.Errorf("the link has %+v", stats)
	}
}

func TestDelayedAndReorderedAcksNeverGiveAWrongBaseline(t *testing.T) {
	// Play compares every state that a client decodes with the room's.
	for seed := range uint64(5) {
		report := simtest.Play(simtest.Match{
			Rules: arena.Rules(arena.Game(20 * arena.TickRate)), Mode: match.State, Seed: seed,
			Network: simtest.Network{RoundTrip: 300 * ms, Jitter: 900 * ms, Reorder: 0.5, Duplicate: 0.3, Loss: 0.2},
		})
		if err := report.Err(); err != nil {
			t.Error(err)
		}
	}
}

func TestGapIsExtrapolatedBriefly(t *testing.T) {
	s := newStoryOf(t, closeTogether(), match.State, 2)
	watcher, runner := s.seat(0, clean, overUDP), s.seat(1, clean, overUDP)
	runner.keys.X = 1
	s.Run(2 * time.Second)
	watcher.Down.Cut = true
	s.Run(60 * ms)
	newest := watcher.Stats().Received
	s.Run(time.Second)
	if beyond := watcher.Stats().Seen - float64(newest); beyond < 5 || beyond > 7 {
		t.Errorf("the picture went on for %.1f ticks with no state, want 200 ms", beyond)
	}
}

// crowd is a world too large for a datagram, which changes all the time.
type crowd struct {
	Units  sim.Pool[unit] `sim:"cap=600"`
	Random fixed.Rand
}

type unit struct{ Noise uint32 }

func crowdRules(t *testing.T) *sim.Rules {
	rules, err := sim.Game[crowd, arena.Input]{
		Name: "crowd", Teams: []int{2}, TickRate: arena.TickRate,
		Events: []sim.EventKind{sim.Confirmed[arena.Struck]()},
		Init: func(world *crowd, setup *sim.Setup) {
			world.Random = fixed.NewRand(setup.Seed)
			for range 600 {
				world.Units.Add(unit{})
			}
		},
		Step: func(world *crowd, frame *sim.Frame, inputs []arena.Input) {
			for _, each := range world.Units.All() {
				if world.Random.Below(10) == 0 {
					each.Noise = world.Random.Uint32()
				}
			}
			for count := 0; count < 500 && inputs[0].Throw; count++ {
				sim.Emit(frame, arena.Struck{})
			}
		},
	}.Compile(nil)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func TestStatesLargerThanADatagramGetThrough(t *testing.T) {
	inModes(t, func(t *testing.T, mode match.Mode) {
		network := simtest.Network{RoundTrip: 150 * ms, Jitter: 20 * ms, Loss: 0.1, Crashes: 6}
		report := simtest.Play(simtest.Match{Rules: crowdRules(t), Mode: mode, Network: network, Length: 20 * time.Second})
		if err := report.Err(); err != nil {
			t.Error(err)
		}
	}, match.State, match.Rollback)
}

func TestSlowReaderIsBoundedAndResyncedWhileAHealthyOneGets500Events(t *testing.T) {
	s := newStoryOf(t, crowdRules(t), match.State, 2)
	// The arena's actor reads only the input and the events, which the crowd shares.
	healthy, slow := s.seat(0, clean, overUDP), s.seat(1, clean, client.Options{})
	s.Run(3 * time.Second)
	slow.Deaf = true
	before := slow.Down.Bytes
	s.Run(30 * time.Second)
	healthy.keys.Throw, healthy.after = true, func() { healthy.keys.Throw = false }
	s.Run(30 * time.Second)
	expectEqual(t, "events", len(healthy.struck), 500)
	if sent := slow.Down.Bytes - before; sent > 100<<10 {
		t.Errorf("%d bytes were sent to a client that reads nothing", sent)
	}
	slow.Deaf = false
	s.within(2*time.Second, "the slow client's return", func() bool { return s.live(slow.Session) })
	s.expectLive(healthy.Session)
	expectEqual(t, "the healthy client's links", healthy.Stats().Links, 1)
}

func TestLateJoinerTakesABotsSeatAndVoidsTheOldPass(t *testing.T) {
	game := arena.Game(endless)
	step := game.Step
	game.Step = func(world *arena.World, frame *sim.Frame, inputs []arena.Input) {
		for seat, data := range frame.Joins() {
			world.Said[seat].Add(uint32(data[0]))
		}
		step(world, frame, inputs)
	}
	inModes(t, func(t *testing.T, mode match.Mode) {
		s := newStoryOf(t, arena.Rules(game), mode, 3)
		stayer, leaver := s.seat(0, clean, overUDP), s.seat(2, clean, overUDP)
		s.seat(1, clean, overUDP)
		s.Run(time.Minute)
		leaver.Leave()
		s.Run(time.Second)
		pass, refusal := s.server.Room.Admit(sim.Player{ID: "late", Name: "Late", Data: []byte{7}}, s.Now)
		if refusal != nil || pass.Seat != 2 {
			t.Fatalf("the late player got %+v, %v; want the empty team's first seat", pass, refusal)
		}
		late := s.enter(pass, clean, overUDP)
		s.Run(2 * time.Second)
		returner := s.seat(2, clean, client.Options{})
		s.Run(2 * time.Second)
		s.expectLive(stayer.Session, late.Session)
		expectRefusal(t, returner.Session, match.CodeSeatTaken)
		expectEqual(t, "the name that others see", stayer.Players()[2].Name, "Late")
		expectEqual(t, "the join in another's world", stayer.World().Said[2], arena.Tally{Count: 1, Hash: 7})
		recorded := s.end()
		expectDrivers(t, recorded, 2, sim.Human, sim.Robot, sim.Human)
		if _, err := recorded.Verify(s.rules); err != nil {
			t.Error(err)
		}
	})
}

func TestSpectatorSeesEverythingButOnlyAfterTheDelay(t *testing.T) {
	const delay = 10 * time.Second
	inModes(t, func(t *testing.T, mode match.Mode) {
		s := newStoryOf(t, arena.Rules(arena.Game(90*arena.TickRate)), mode, 1, func(config *room.Config) { config.SpectatorDelay = delay })
		player := s.seat(0, clean, overUDP)
		s.Run(time.Minute)
		spectator := s.seat(sim.NoSeat, virtual.Conditions{Delay: 30 * ms, Loss: 0.1}, overUDP)
		spectator.after = func() {
			if received := spectator.Stats().Received; received > 0 && s.Now < s.server.Room.Deadline(received)+delay {
				t.Fatalf("the spectator has tick %d while the room is at %d", received, s.server.Room.Tick())
			}
		}
		s.Run(delay + 2*time.Second)
		expectEqual(t, "runners in sight", spectator.World().Runners.Len(), arena.Seats)
		s.within(time.Minute, "the spectator's result", func() bool { return spectator.Phase() == client.Ended })
		expectEqual(t, "the outcome", *spectator.Outcome(), *player.Outcome())
		expectEqual(t, "the score", spectator.World().Score, s.world().Score)
		expectEqual(t, "desyncs", spectator.Stats().Desyncs, 0)
	})
}
