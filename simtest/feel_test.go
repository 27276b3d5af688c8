package simtest_test

import (
	"testing"
	"time"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/internal/arena"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/room"
	"github.com/tickwell/tickwell/sim"
	"github.com/tickwell/tickwell/simtest/internal/virtual"
)

const picture = time.Second / 60

// answerTime presses a key at many phases of the tick, and returns the longest
// time from the picture that first saw it to the picture that first showed it.
func answerTime(s *story, player *actor) (longest time.Duration) {
	for range 20 {
		s.Run(s.Between(600*ms, 700*ms))
		before, pressed := player.runner().Pos, time.Duration(0)
		player.keys.X = towardMiddle(player.runner())
		player.after = func() {
			if pressed == 0 {
				pressed = s.Now
			}
		}
		s.within(time.Second, "the key shows", func() bool { return player.runner().Pos != before })
		longest, player.keys.X = max(longest, s.Now-pressed), 0
	}
	return longest
}

func TestOwnInputShowsWithinOneTickAtA150msRoundTrip(t *testing.T) {
	inModes(t, func(t *testing.T, mode match.Mode) {
		s := newStory(t, mode, 1)
		player := s.seat(0, virtual.Conditions{Delay: 75 * ms}, overUDP)
		s.Run(3 * time.Second)
		took := answerTime(s, player)
		t.Logf("the slowest of 20 keys showed after %s", took)
		if took > tick {
			t.Errorf("a key took %s to show, and a tick is %s", took, tick)
		}
	}, match.Rollback, match.State)
}

func TestLockstepAndInputDelayHoldInputsBack(t *testing.T) {
	s := newStory(t, match.Lockstep, 1)
	player := s.seat(0, virtual.Conditions{Delay: 75 * ms}, overUDP)
	s.Run(3 * time.Second)
	if took := answerTime(s, player); took < 150*ms || took > 150*ms+3*tick {
		t.Errorf("in lockstep a key took %s to show, want a little over the round trip", took)
	}
	expectEqual(t, "rollbacks in lockstep", player.Stats().Rollbacks, 0)

	s = newStory(t, match.Rollback, 1)
	player = s.seat(0, virtual.Conditions{Delay: 75 * ms}, client.Options{InputDelay: 2})
	s.Run(3 * time.Second)
	if took := answerTime(s, player); took < 2*tick || took > 3*tick+picture {
		t.Errorf("with two ticks of input delay a key took %s to show", took)
	}
}

func TestJitterBufferGrowsWithJitterAndShrinksAfter(t *testing.T) {
	s := newStory(t, match.Lockstep, 1)
	player := s.seat(0, clean, overUDP)
	s.Run(5 * time.Second)
	calm := player.Stats().Delay

	player.Down.Jitter = 120 * ms
	s.Run(8 * time.Second)
	pictures, frozen, last := 0, 0, 0.0
	player.after = func() {
		if pictures++; player.Stats().Seen == last {
			frozen++
		}
		last = player.Stats().Seen
	}
	s.Run(20 * time.Second)
	if grown := player.Stats().Delay - calm; grown < 60*ms || grown > 140*ms || frozen*50 > pictures {
		t.Errorf("under 120 ms of jitter the delay grew by %s, and %d of %d pictures froze", grown, frozen, pictures)
	}

	player.Down.Jitter = 0
	s.Run(8 * time.Second)
	if left := player.Stats().Delay - calm; left.Abs() > 20*ms {
		t.Errorf("after the jitter the delay is still %s off", left)
	}
}

func TestInputsArriveInTimeDespiteDriftAndSeveralTicksPerTurn(t *testing.T) {
	for _, drift := range []float64{-0.002, 0.002} {
		s := newStory(t, match.Rollback, 1, func(config *room.Config) { config.Header.TicksPerTurn = 3 })
		player := s.seat(0, clean, overUDP)
		player.Drift = drift
		s.Run(5 * time.Second)
		late, up, down := s.server.Counters.Get(match.LateInputs), player.Up.Packets, player.Down.Packets
		s.Run(time.Minute)
		if late = s.server.Counters.Get(match.LateInputs) - late; late > 60*arena.TickRate/20 {
			t.Errorf("with drift %v, %d inputs were late in a minute", drift, late)
		}
		if up, down = player.Up.Packets-up, player.Down.Packets-down; max(up, down) > 605 {
			t.Errorf("600 turns took %d packets up and %d down", up, down)
		}
		s.expectLive(player.Session)
	}
}

// closeTogether starts every runner in the middle, in sight of the others.
func closeTogether() *sim.Rules {
	game := arena.Game(endless)
	start := game.Init
	game.Init = func(world *arena.World, setup *sim.Setup) {
		start(world, setup)
		for _, runner := range world.Runners.All() {
			runner.Pos = arena.Point{X: arena.Field / 2, Y: arena.Field/2 + 300*int16(runner.Seat)}
		}
	}
	game.NewBot = nil
	return arena.Rules(game)
}

func TestCorrectionsAreEased(t *testing.T) {
	inModes(t, func(t *testing.T, mode match.Mode) {
		s := newStoryOf(t, closeTogether(), mode, 2)
		slow := virtual.Conditions{Delay: 100 * ms, Loss: 0.1}
		watcher, dodger := s.seat(0, slow, overUDP), s.seat(1, slow, overUDP)
		s.Run(3 * time.Second)
		last, largest := watcher.World().RunnerOf(1).Pos.X, int16(0)
		watcher.after = func() {
			now := watcher.World().RunnerOf(1).Pos.X
			last, largest = now, max(largest, now-last, last-now)
		}
		for turn := range 20 {
			dodger.keys.X = int8(turn%2*2 - 1)
			s.Run(700 * ms)
		}
		// Each turn is mispredicted for six ticks, which uneased is a jump of twelve steps.
		if largest > 4*arena.RunSpeed || largest == 0 || watcher.Stats().Rollbacks < 20 {
			t.Errorf("the largest move between pictures is %d, with %d rollbacks", largest, watcher.Stats().Rollbacks)
		}
	}, match.Rollback, match.State)
}

func TestEveryTapCountsAndItsEventComesOnce(t *testing.T) {
	inModes(t, func(t *testing.T, mode match.Mode) {
		s := newStoryOf(t, closeTogether(), mode, 2)
		bad := virtual.Conditions{Delay: 60 * ms, Jitter: 60 * ms, Loss: 0.25, Reorder: 0.1}
		thrower, watcher := s.seat(0, bad, overUDP), s.seat(1, bad, client.Options{})
		s.Run(8 * time.Second)
		const taps = 60
		thrower.after = func() { thrower.keys.Throw = false }
		for range taps {
			// It is held for one picture, which is half a tick.
			thrower.keys = arena.Input{Throw: true, AimY: 127}
			s.Run(s.Between(900*ms, 1000*ms))
		}
		s.Run(5 * time.Second)
		expectEqual(t, "hits on the server", s.world().Score[0], taps)
		expectEqual(t, "throws that the thrower saw", len(thrower.throws), taps)
		expectEqual(t, "hits that the thrower saw", len(thrower.struck), taps)
		if len(watcher.throws) > taps || len(watcher.throws) < taps/2 {
			t.Errorf("the watcher, whose TCP stalls mute some, saw %d throws of %d", len(watcher.throws), taps)
		}
	})
}

func TestExtraPacketsStartWithLossAndStopWithoutIt(t *testing.T) {
	s := newStory(t, match.Lockstep, 1)
	player := s.seat(0, clean, overUDP)
	perTick := func(loss float64) (up, down int) {
		player.Up.Loss, player.Down.Loss = loss, loss
		s.Run(25 * time.Second)
		up, down = player.Up.Packets, player.Down.Packets
		s.Run(100 * tick)
		return (player.Up.Packets - up + 50) / 100, (player.Down.Packets - down + 50) / 100
	}
	for _, step := range []struct {
		loss float64
		want int
	}{{0, 1}, {0.2, 2}, {0, 1}} {
		if up, down := perTick(step.loss); up != step.want || down != step.want {
			t.Errorf("at a loss of %v there are %d packets a tick up and %d down, want %d", step.loss, up, down, step.want)
		}
	}
}

func TestOfflinePlayNeedsNoNetworkAndPausesWithTheTab(t *testing.T) {
	s := newStory(t, match.Lockstep, 0)
	s.rules = arena.Rules(arena.Game(30 * arena.TickRate))
	player := s.seat(0, clean, client.Options{Mode: match.Offline})
	s.Run(time.Second)
	if took := answerTime(s, player); took > tick {
		t.Errorf("a key took %s to show", took)
	}
	before := player.Tick()
	player.Asleep = true
	s.Run(time.Minute)
	player.Asleep = false
	s.Run(picture)
	if moved := player.Tick() - before; moved > arena.TickRate/2 {
		t.Errorf("the match ran on for %d ticks while the tab was hidden", moved)
	}
	s.within(30*time.Second, "the result", func() bool { return player.Phase() == client.Ended })
	expectEqual(t, "the last tick", player.Outcome().Tick, 30*arena.TickRate)
	expectEqual(t, "the other seat's driver", player.Presence()[1], sim.Robot)
	expectEqual(t, "packets", player.Up.Packets, 0)
}
