package simtest_test

import (
	"cmp"
	"fmt"
	"testing"
	"time"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/internal/arena"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/room"
	"github.com/tickwell/tickwell/sim"
	"github.com/tickwell/tickwell/simtest/internal/virtual"
)

var rough = virtual.Conditions{Delay: 30 * ms, Jitter: 30 * ms, Loss: 0.1}

// crash kills the server, and returns the tick that it comes back at.
func (s *story) crash(lostTurns int, down time.Duration) sim.Tick {
	s.t.Helper()
	s.server.Crash(lostTurns)
	s.Run(down)
	if err := s.server.Restart(); err != nil {
		s.t.Fatal(err)
	}
	return s.server.Room.Tick()
}

func (s *story) awaitEpoch(sessions ...*client.Session) {
	s.t.Helper()
	for _, session := range sessions {
		s.within(15*time.Second, "the return", func() bool { return session.Stats().Epoch == s.server.Room.Epoch() })
	}
}

func TestMatchOutlivesCrashesAndCommandsLandOnce(t *testing.T) {
	for _, lostTurns := range []int{0, 7} {
		t.Run(fmt.Sprint(lostTurns, " turns lost"), func(t *testing.T) {
			t.Parallel()
			inModes(t, func(t *testing.T, mode match.Mode) { playThroughCrashes(t, mode, lostTurns) })
		})
	}
}

func playThroughCrashes(t *testing.T, mode match.Mode, lostTurns int) {
	const length = 90 * arena.TickRate
	s := newStoryOf(t, arena.Rules(arena.Game(length)), mode, 3)
	actors := []*actor{s.seat(0, rough, overUDP), s.seat(1, clean, client.Options{}), s.seat(2, clean, overUDP)}
	var said [3]arena.Tally
	talking := true
	for seat, each := range actors {
		each.after = func() {
			each.keys = arena.Input{X: int8(s.Random.IntN(3) - 1), AimX: 100, Throw: true}
			if value := s.Random.Uint32N(1000); talking && value < 200 && client.Send(each.Session, arena.Say{Value: value}) == nil {
				said[seat].Add(value)
			}
		}
	}
	for range 8 {
		s.Run(s.Between(time.Second, 5*time.Second))
		before := s.server.Room.Tick()
		if resumed := s.crash(lostTurns, s.Between(0, time.Second)); lostTurns == 0 {
			expectEqual(t, "the tick after the restart", resumed, before)
		}
		s.awaitEpoch(actors[0].Session, actors[1].Session, actors[2].Session)
	}
	talking = false
	s.within(2*time.Minute, "the end", func() bool { return s.server.Closed })
	final, err := s.server.Replay.Verify(s.rules)
	if err != nil || final.Tick() != length {
		t.Fatalf("the replay ends at tick %d: %v", final.Tick(), err)
	}
	s.Run(time.Second)
	for seat, each := range actors {
		want, stats := final.Clone(), each.Stats()
		if mode == match.State {
			want.Filter(final, each.Seat())
		}
		if each.Phase() != client.Ended || stats.Checksum != uint32(want.Checksum()) || stats.Desyncs > 0 || (stats.Rewound > 0) != (lostTurns > 0) {
			t.Errorf("seat %d is %s (%v) with %+v", seat, each.Phase(), each.Err(), stats)
		}
		expectEqual(t, "the commands", final.World().(*arena.World).Said[seat], said[seat])
	}
}

func TestPlayerWhoSleptThroughTwoRewindsIsResynced(t *testing.T) {
	inModes(t, func(t *testing.T, mode match.Mode) {
		s := newStory(t, mode, 2)
		awake, sleeper := s.seat(0, clean, client.Options{}), s.seat(1, clean, overUDP)
		awake.after = func() { awake.keys.X = int8(s.Random.IntN(3) - 1) }
		s.Run(3 * time.Second)
		sleeper.cut(true)
		for range 2 {
			s.crash(20, 0)
			s.Run(3 * time.Second)
		}
		sleeper.cut(false)
		s.awaitEpoch(sleeper.Session)
		s.Run(2 * time.Second)
		s.expectLive(awake.Session, sleeper.Session)
		if sleeper.Stats().Rewound == 0 {
			t.Error("the sleeper kept its void frames")
		}
	})
}

func TestPlayerWaitsForANodeThatHasYetToTakeUpTheMatchAfterALongOutage(t *testing.T) {
	s := newStory(t, match.Lockstep, 1)
	player := s.seat(0, clean, client.Options{})
	s.Run(time.Second)
	s.crash(0, time.Minute)
	s.server.Unadopted = true
	s.Run(10 * time.Second)
	s.server.Unadopted = false
	s.awaitEpoch(player.Session)
}

func TestRestoredMatchWaitsForAPlayerAndKeepsItsAdmissions(t *testing.T) {
	s := newStory(t, match.Lockstep, 1)
	first := s.seat(0, clean, client.Options{})
	s.Run(time.Second)
	pass, _ := s.server.Room.Admit(sim.Player{ID: "late", Name: "Late"}, s.Now)
	s.Run(time.Second)
	first.cut(true)
	resumed := s.crash(0, 0)
	s.Run(10 * time.Second)
	expectEqual(t, "the tick with nobody back", s.server.Room.Tick(), resumed)

	late := s.enter(pass, clean, client.Options{})
	s.Run(2 * time.Second)
	s.expectLive(late.Session)
	expectEqual(t, "the late player", late.Players()[pass.Seat].Name, "Late")
	recorded, joins := s.end(), 0
	for frame := range recorded.Frames() {
		joins += len(frame.Commands)
	}
	expectEqual(t, "joins in the frames and the summary", fmt.Sprint(joins, len(recorded.Summary.Joined)), "1 1")
}

func TestPlayerHearsAnOutcomeThatCameJustBeforeACrash(t *testing.T) {
	inModes(t, func(t *testing.T, mode match.Mode) {
		s := newStoryOf(t, arena.Rules(arena.Game(90)), mode, 1)
		player := s.seat(0, clean, client.Options{})
		s.within(5*time.Second, "the last second", func() bool { return s.server.Room.Tick() > 80 })
		player.cut(true)
		s.within(time.Second, "the end", s.server.Room.Ended)
		s.crash(0, time.Second)
		player.cut(false)
		s.within(15*time.Second, "the outcome", func() bool { return player.Phase() == client.Ended })
		expectEqual(t, "the outcome", fmt.Sprint(player.Outcome().Ending, player.Outcome().Tick), "finished90")
	})
}

func TestRelayGoesOnAfterACrashIfItsPlayersCanGoBack(t *testing.T) {
	for _, scene := range []struct {
		name      string
		lostTurns int
		able      ability
		aborted   bool
	}{{"nothing lost", 0, votes, false}, {"frames lost", 7, saves, false}, {"frames lost and no Load", 7, votes, true}} {
		t.Run(scene.name, func(t *testing.T) {
			s := newStory(t, match.Relay, 2)
			games := []*hashGame{
				s.relayGame(room.Pass{Seat: 0}, rough, overUDP, scene.able), s.relayGame(room.Pass{Seat: 1}, clean, client.Options{}, scene.able),
			}
			for _, played := range []time.Duration{time.Second, 14 * time.Second, 3 * time.Second} {
				s.Run(played)
				if s.crash(scene.lostTurns, 300*ms); scene.aborted {
					// The first to say so is turned away, and the second makes it most.
					s.within(15*time.Second, "the outcome", func() bool { return games[0].Outcome() != nil || games[1].Outcome() != nil })
					expectEqual(t, "the ending", cmp.Or(games[0].Outcome(), games[1].Outcome()).Ending, match.Aborted)
					return
				}
				s.awaitEpoch(games[0].Session, games[1].Session)
			}
			s.Run(3 * time.Second)
			s.expectLive(games[0].Session, games[1].Session)
			truth := &hashGame{hashes: map[sim.Tick]uint32{}}
			for frame := range s.end().Frames() {
				truth.step(frame)
			}
			for _, game := range games {
				expectEqual(t, "the game's state", game.hash, truth.hashes[game.Tick()])
			}
		})
	}
}
