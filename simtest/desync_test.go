package simtest_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/internal/arena"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/replay"
	"github.com/tickwell/tickwell/sim"
	"github.com/tickwell/tickwell/simtest"
	"github.com/tickwell/tickwell/simtest/internal/virtual"
)

// planted is the arena with something added to each step.
func planted(fault func(world *arena.World, frame *sim.Frame)) *sim.Rules {
	game := arena.Game(endless)
	step := game.Step
	game.Step = func(world *arena.World, frame *sim.Frame, inputs []arena.Input) {
		step(world, frame, inputs)
		fault(world, frame)
	}
	return arena.Rules(game)
}

// globalAt reads a global on one tick, so that no two runs of it agree.
func globalAt(at sim.Tick) *sim.Rules {
	var calls uint32
	return planted(func(world *arena.World, frame *sim.Frame) {
		if frame.Tick == at {
			calls++
			world.Said[2].Hash += calls
		}
	})
}

func TestDesyncIsReportedAtItsTickAndFieldAndRepaired(t *testing.T) {
	inModes(t, func(t *testing.T, mode match.Mode) {
		s := newStoryOf(t, globalAt(100), mode, 1)
		player := s.seat(0, virtual.Conditions{Delay: 150 * ms, Jitter: 40 * ms, Loss: 0.2}, overUDP)
		s.Run(20 * time.Second)
		if stats := player.Stats(); !s.live(player.Session) || stats.Desyncs != 1 || stats.Snapshots != 1 {
			t.Errorf("the client is %s with %+v", player.Phase(), stats)
		}
		saved, err := replay.Parse(s.end().Append(nil))
		if err != nil || len(saved.Summary.Desyncs) != 1 {
			t.Fatalf("the replay has %+v, %v", saved, err)
		}
		report := saved.Summary.Desyncs[0]
		if report.Tick != 100 || len(report.Fields) != 1 || !strings.HasPrefix(report.Fields[0], "Said[2].Hash: server ") {
			t.Errorf("the report is %q", report)
		}
		if _, err := saved.Verify(s.rules); err == nil || !strings.Contains(err.Error(), "tick 100 ") {
			t.Errorf("verifying gives %v", err)
		}
	}, match.Lockstep, match.Rollback)
}

func TestRulesThatNeverAgreeGiveFewReportsAndPlayOn(t *testing.T) {
	var calls uint32
	s := newStoryOf(t, planted(func(world *arena.World, _ *sim.Frame) { calls++; world.Said[0].Hash = calls }), match.Lockstep, 1)
	player := s.seat(0, clean, overUDP)
	s.Run(time.Minute)
	if stats := player.Stats(); !s.live(player.Session) || stats.Snapshots > 60 || stats.Snapshots < 30 {
		t.Errorf("the client is %s with %+v", player.Phase(), stats)
	}
	expectEqual(t, "reports", len(s.end().Summary.Desyncs), 8)
}

func TestPanicAbortsTheMatchAndTellsItsPlayers(t *testing.T) {
	s := newStoryOf(t, planted(func(_ *arena.World, frame *sim.Frame) {
		if frame.Tick == 50 {
			panic("planted")
		}
	}), match.Lockstep, 1)
	player := s.seat(0, clean, overUDP)
	s.within(3*time.Second, "the end", func() bool { return player.Phase() == client.Ended && s.server.Closed })
	expectEqual(t, "the outcome", *player.Outcome(), match.Outcome{Ending: match.Aborted, Tick: 49, Winner: sim.Draw})
	expectEqual(t, "the failure", strings.HasPrefix(s.server.Replay.Summary.Failure, "planted\n"), true)
}

type recordingTB struct{ failures []string }

func (*recordingTB) Helper()             {}
func (r *recordingTB) Fatal(args ...any) { r.failures = append(r.failures, fmt.Sprint(args...)) }

func TestCheckPassesSoundRulesAndNamesEachKindOfFault(t *testing.T) {
	simtest.Check(t, arena.Rules(arena.Game(endless)))

	for want, rules := range map[string]*sim.Rules{
		"seed 0, tick 77: two runs of the tick differ in Said[2].Hash": globalAt(77),
		"seed 0, tick 2: two runs of the tick differ in Score[1]": planted(func(world *arena.World, frame *sim.Frame) {
			kept := sim.Scratch[int32](frame)
			world.Score[1], *kept = *kept*min(int32(frame.Tick)-1, 1), *kept+1
		}),
		"nil pointer dereference": planted(func(world *arena.World, _ *sim.Frame) {
			world.Score[0] = int32(world.RunnerOf(3).Pos.X + world.RunnerOf(1).Pos.X)
		}),
	} {
		var recorder recordingTB
		if simtest.Check(&recorder, rules); len(recorder.failures) == 0 || !strings.Contains(recorder.failures[0], want) {
			t.Errorf("got %.200q, want %q", recorder.failures, want)
		}
	}
}

func TestPlayReportsFaultsWithTheSeedAndRepeatsExactly(t *testing.T) {
	inModes(t, func(t *testing.T, mode match.Mode) {
		report := simtest.Play(simtest.Match{Rules: globalAt(40), Mode: mode, Seed: 9, Length: 5 * time.Second})
		if err := report.Err(); report.Desyncs == 0 || !strings.Contains(fmt.Sprint(err), "seed 9 fails") {
			t.Errorf("%d desyncs and the error %v", report.Desyncs, err)
		}
	}, match.Lockstep, match.Rollback, match.Relay)

	deadLink := simtest.Match{Rules: globalAt(0), Mode: match.Lockstep, Network: simtest.Network{Loss: 1}, Length: time.Second}
	expectEqual(t, "stuck clients on a dead link", simtest.Play(deadLink).Stuck, arena.Seats)

	for seed := range uint64(8) {
		first, second := simtest.Play(seededMatch(seed)), simtest.Play(seededMatch(seed))
		if string(first.Replay.Log) != string(second.Replay.Log) || first.BytesDownPerSecond != second.BytesDownPerSecond {
			t.Errorf("two runs of seed %d differ", seed)
		}
	}
}
