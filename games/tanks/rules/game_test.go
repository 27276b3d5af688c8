package rules_test

import (
	"slices"
	"testing"

	"github.com/tickwell/tickwell/games/tanks/content"
	"github.com/tickwell/tickwell/simtest"
)

func TestTheRulesStayInSync(t *testing.T) {
	simtest.Check(t, compile(t, content.Files))
}

func TestTheSeedDecidesTheMatch(t *testing.T) {
	game := compile(t, content.Files)
	ending := func(seed uint64) uint64 {
		s := newBotMatch(game, seed)
		s.playOut()
		return s.state.Checksum()
	}
	first := ending(1)
	expect(t, "the same seed again", ending(1), first)
	expect(t, "another seed ends alike", ending(2) == first, false)
}

func TestRulesAndBotsAllocateNothing(t *testing.T) {
	s := newBotMatch(compile(t, content.Files), 1)
	// A rehearsal grows the buffers that steps reuse. The bots start afresh.
	start := s.state.Clone()
	s.playOut()
	s.state.CopyFrom(start)
	s.seatBots()

	// One long run, so that a rare allocation is not rounded away.
	allocations := testing.AllocsPerRun(1, func() {
		for range 30 * second {
			s.step()
		}
	})
	expect(t, "allocations in 30 seconds", allocations, 0)
	expect(t, "still fighting", !s.Over && s.Kills(0) > 0, true)
}

// BenchmarkStep replays a recorded fight, so that it measures no bot.
func BenchmarkStep(b *testing.B) {
	s := newBotMatch(compile(b, content.Files), 1)
	const approach = 10 * second
	s.run(approach)
	start := s.state.Clone()
	var frames [][][]byte
	for s.result == nil {
		s.step()
		var frame [][]byte
		for _, input := range s.inputs {
			frame = append(frame, slices.Clone(input))
		}
		frames = append(frames, frame)
	}
	b.ReportAllocs()
	for tick := 0; b.Loop(); tick = (tick + 1) % len(frames) {
		if tick == 0 {
			s.state.CopyFrom(start)
		}
		s.state.Step(frames[tick], nil, nil)
	}
}

func BenchmarkStepWithSixBots(b *testing.B) {
	game := compile(b, content.Files)
	s := newBotMatch(game, 1)
	for b.Loop() {
		if s.step(); s.Over {
			s = newBotMatch(game, 1)
		}
	}
}
