package simtest_test

import (
	"testing"
	"time"

	"github.com/tickwell/tickwell/internal/arena"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/room"
	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/sim"
	"github.com/tickwell/tickwell/simtest/internal/virtual"
)

// duel has seat 1 run across seat 0's line of fire, so fast that a ball aimed at
// where it is drawn has missed where it is.
func duel(t *testing.T, claims bool) (hits int32, s *story, thrower *actor) {
	game := arena.Game(endless)
	step := game.Step
	game.Step = func(world *arena.World, frame *sim.Frame, inputs []arena.Input) {
		step(world, frame, inputs)
		for _, runner := range world.Runners.All() {
			runner.Pos, runner.Vel = arena.Point{X: 2000, Y: 2000 - 700*int16(runner.Seat)}, arena.Point{}
			if runner.Seat == 1 {
				runner.Pos, runner.Vel = arena.Point{X: 1000 + int16(frame.Tick%50)*40, Y: 2300}, arena.Point{X: 40}
			}
		}
	}
	game.NewBot = nil
	s = newStoryOf(t, arena.Rules(game), match.State, 1)
	if !claims {
		game.Hits = sim.ClaimHits(
			func(*arena.World, *sim.Setup, sim.Seat, func(arena.Hit)) {},
			func(_ *arena.World, _ *sim.Setup, _ sim.Seat, hit arena.Hit) (arena.Hit, bool) { return hit, false })
		s.rules = arena.Rules(game)
	}
	thrower = s.seat(0, virtual.Conditions{Delay: 70 * ms}, overUDP)
	s.Run(3 * time.Second)
	thrower.after = func() {
		// A ball takes three ticks to get there.
		x := thrower.World().RunnerOf(1).Pos.X
		thrower.keys = arena.Input{AimY: 127, Throw: x > 1840 && x < 1880}
	}
	s.Run(20 * 50 * tick)
	thrower.after = nil
	s.Run(time.Second)
	return s.world().Score[0], s, thrower
}

func TestHitAsSeenCountsOnceAndSilenceGainsNothing(t *testing.T) {
	hits, s, thrower := duel(t, true)
	expectEqual(t, "throws", len(thrower.throws), 20)
	expectEqual(t, "hits", hits, 20)
	expectEqual(t, "hits that the thrower was told of", len(thrower.struck), 20)
	expectEqual(t, "accepted claims", s.server.Counters.Get(match.AcceptedClaims), 20)

	hits, _, thrower = duel(t, false)
	expectEqual(t, "throws without claims", len(thrower.throws), 20)
	expectEqual(t, "hits without claims", hits, 0)
}

// rawClient writes its own packets, as a cheat would.
type rawClient struct {
	*story
	link    *room.Link
	channel wire.Channel
	scratch []byte
}

type deafConn struct{}

func (deafConn) Send([]byte)     {}
func (deafConn) Reliable() bool  { return true }
func (deafConn) Congested() bool { return false }
func (deafConn) Close()          {}

func (s *story) joinRaw(seat sim.Seat) *rawClient {
	raw := &rawClient{story: s, link: s.server.Room.Join(room.Pass{Seat: seat}, deafConn{}, s.Now)}
	raw.channel.Open(raw, true, wire.MaxUpstream)
	raw.send(wire.Packet{})
	return raw
}

func (s *story) rawClient(seat sim.Seat) *rawClient {
	raw := s.joinRaw(seat)
	s.Run(time.Second)
	return raw
}

func (r *rawClient) Send(packet []byte)      { r.link.Receive(packet, r.Now) }
func (r *rawClient) send(packet wire.Packet) { r.channel.Send(&packet, nil, &r.scratch) }

func (r *rawClient) input(at sim.Tick, input []byte) {
	packet := wire.Packet{Sections: wire.HasInputs, Inputs: wire.Inputs{First: at}}
	packet.Inputs.Add(input, nil)
	r.send(packet)
}

// expectCount sends mail, lets a tick run, and checks that it was counted.
func (r *rawClient) expectCount(what string, counter match.Counter, kind wire.Kind, body []byte) {
	r.t.Helper()
	before := r.server.Counters.Get(counter)
	r.channel.Post(kind, body)
	r.send(wire.Packet{})
	next := r.server.Room.Tick() + 1
	r.within(time.Second, "a tick", func() bool { return r.server.Room.Tick() == next })
	expectEqual(r.t, what, r.server.Counters.Get(counter), before+1)
}

func TestFalseRepeatedAndStaleClaimsAreRefusedAndCounted(t *testing.T) {
	s := newStoryOf(t, closeTogether(), match.State, 1)
	cheat := s.rawClient(0)
	thrown := s.server.Room.Tick() + 1
	cheat.input(thrown, sim.AppendInput(nil, s.rules, arena.Input{Throw: true, AimY: 127}))
	// On this tick the ball is about to land on seat 1, which is 300 away.
	landing := thrown + 2
	claim := func(own sim.Tick, hit arena.Hit) []byte {
		return wire.Claim{Own: own, Seen: own, Command: sim.AppendCommand(nil, s.rules, hit)}.Append(nil)
	}
	honest := arena.Hit{Thrown: thrown, Target: 1}
	s.within(time.Second, "the throw", func() bool { return s.server.Room.Tick() == thrown })
	cheat.expectCount("too early", match.FalseClaims, wire.KindClaim, claim(thrown, honest))
	cheat.expectCount("from the future", match.FalseClaims, wire.KindClaim, claim(thrown+500, honest))
	cheat.expectCount("the true one", match.AcceptedClaims, wire.KindClaim, claim(landing, honest))
	cheat.expectCount("the same again", match.RepeatedClaims, wire.KindClaim, claim(landing, honest))
	cheat.expectCount("the same in disguise", match.RepeatedClaims, wire.KindClaim, claim(landing, arena.Hit{Thrown: thrown + 1, Target: 1}))
	cheat.expectCount("another target", match.FalseClaims, wire.KindClaim, claim(landing, arena.Hit{Thrown: thrown, Target: 2}))
	cheat.expectCount("no such ball", match.FalseClaims, wire.KindClaim, claim(landing, arena.Hit{Thrown: 3, Target: 1}))
	cheat.expectCount("as a command", match.BadCommands, wire.KindCommand, sim.AppendCommand(nil, s.rules, honest))
	s.Run(250 * ms)
	cheat.expectCount("long after", match.StaleClaims, wire.KindClaim, claim(landing, honest))
	expectEqual(t, "hits", s.world().Score[0], 1)
}

func TestBadInputsCommandsAndFloodsAreCountedAndChangeNothing(t *testing.T) {
	s := newStoryOf(t, closeTogether(), match.Lockstep, 2)
	honest := s.seat(1, clean, overUDP)
	cheat, counters := s.rawClient(0), &s.server.Counters
	start, next := s.world().RunnerOf(0).Pos, s.server.Room.Tick()+1
	cheat.input(next, []byte{5, 0, 0, 0, 0})
	cheat.input(next+1, []byte{1, 0, 0, 0, 2})
	cheat.input(next+2, []byte{1})
	cheat.input(wire.MaxTick, []byte{1, 0, 0, 0, 0})
	expectEqual(t, "bad inputs", counters.Get(match.BadInputs), 4)
	cheat.expectCount("a command out of range", match.BadCommands, wire.KindCommand, []byte{0, 255, 255, 255, 255})
	cheat.expectCount("unknown mail", match.Malformed, 200, nil)
	cheat.Send([]byte{0xff})
	expectEqual(t, "malformed", counters.Get(match.Malformed), 2)
	for range 10_000 {
		cheat.send(wire.Packet{})
	}
	if dropped := counters.Get(match.TooFrequent); dropped < 9000 {
		t.Errorf("%d of a flood of 10,000 were dropped", dropped)
	}
	s.Run(3 * time.Second)
	expectEqual(t, "the cheat's place", s.world().RunnerOf(0).Pos, start)
	s.expectLive(honest.Session)
}
