package simtest_test

import (
	"testing"
	"time"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/room"
	"github.com/tickwell/tickwell/sim"
)

func TestOnePlayerCannotAbortARestoredRelay(t *testing.T) {
	s := newStory(t, match.Relay, 2)
	able, stranded := s.relayGame(room.Pass{Seat: 0}, clean, overUDP, saves), s.relayGame(room.Pass{Seat: 1}, clean, overUDP, votes)
	s.Run(2 * time.Second)
	s.crash(7, 300*ms)
	s.within(15*time.Second, "the refusal", func() bool { return stranded.Err() != nil || stranded.Outcome() != nil })
	expectEqual(t, "ended", s.server.Room.Ended(), false)

	// A new session starts from the first frame, and so has nothing to go back from.
	again := s.relayGame(room.Pass{Seat: 1}, clean, overUDP, votes)
	s.Run(5 * time.Second)
	s.expectSameHash(able, again)
}

func TestLatecomersCannotOutvoteThoseWhoBeganARelay(t *testing.T) {
	s := newStory(t, match.Relay, 2)
	games := s.relayGames(2)
	s.Run(time.Second)
	for _, id := range []string{"one", "two"} {
		pass, _ := s.server.Room.Admit(sim.Player{ID: id, Name: id}, s.Now)
		guest := s.relayGame(pass, clean, client.Options{})
		s.Run(2 * time.Second)
		s.finish(guest, 0)
	}
	s.finish(games[0], 0)
	s.Run(10 * time.Second)
	expectEqual(t, "ended", s.server.Room.Ended(), false)
	s.finish(games[1], 1)
	s.within(time.Second, "the end", func() bool { return games[1].Phase() == client.Ended })
	expectEqual(t, "the ending", games[1].Outcome().Ending, match.Disputed)
}
