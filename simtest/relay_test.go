package simtest_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/room"
	"github.com/tickwell/tickwell/sim"
	"github.com/tickwell/tickwell/simtest/internal/virtual"
)

func describe(frame *client.Frame) string {
	return fmt.Sprint(frame.Tick, frame.Inputs, frame.Presence, frame.Commands)
}

// hashGame is a relay game whose state is a hash of its frames.
type hashGame struct {
	*client.Session
	*virtual.Device
	hash   uint32
	hashes map[sim.Tick]uint32
	frames int
	first  string
	// lies makes Save give a state that is not the game's.
	lies bool
}

type ability int

const (
	votes ability = iota + 1
	saves
)

func (s *story) relayGame(pass room.Pass, conditions virtual.Conditions, options client.Options, able ...ability) *hashGame {
	core, device := s.core(pass, conditions)
	game := &hashGame{Device: device, hashes: map[sim.Tick]uint32{}}
	options.Input = func(buf []byte, _ sim.Tick) []byte { return binary.LittleEndian.AppendUint32(buf, s.Random.Uint32()) }
	options.OnFrame = game.step
	if len(able) > 0 {
		options.Relay.Checksum = func() uint32 { return game.hash }
	}
	if len(able) > 0 && able[0] == saves {
		options.Relay.Save, options.Relay.Load = game.save, game.load
	}
	game.Session = core.Relay(match.GameOf(s.rules), options)
	device.Draw = game.Update
	return game
}

func (g *hashGame) step(frame *client.Frame) {
	if g.frames++; g.frames == 1 {
		g.first = describe(frame)
	}
	for seat, input := range frame.Inputs {
		g.hash = crc32.Update(g.hash+uint32(frame.Presence[seat]), crc32.IEEETable, input)
	}
	g.hashes[frame.Tick] = g.hash
}

func (g *hashGame) save() []byte {
	if g.lies {
		return []byte("lies")
	}
	// It is long enough to take many datagrams.
	return append(binary.LittleEndian.AppendUint32(nil, g.hash), make([]byte, 200_000)...)
}

func (g *hashGame) load(saved []byte) error {
	if len(saved) < 4 {
		return errors.New("too short")
	}
	g.hash = binary.LittleEndian.Uint32(saved)
	return nil
}

func (s *story) relayGames(count int, able ...ability) (games []*hashGame) {
	for seat := range count {
		games = append(games, s.relayGame(room.Pass{Seat: sim.Seat(seat)}, clean, overUDP, able...))
	}
	return games
}

func (s *story) expectSameHash(first, second *hashGame) {
	s.t.Helper()
	both := min(first.Tick(), second.Tick())
	if s.expectLive(first.Session); !s.live(second.Session) || first.hashes[both] != second.hashes[both] {
		s.t.Errorf("the hashes at tick %d are %x and %x", both, first.hashes[both], second.hashes[both])
	}
}

func TestRelayStartsWithSeedTeamsAndJoinDataAndFlagsAbsentSeats(t *testing.T) {
	s := newStory(t, match.Relay, 2, func(config *room.Config) { config.Header.Players[1].Data = []byte("blue") })
	games := s.relayGames(2)
	s.Run(2 * time.Second)
	header := games[0].Header()
	expectEqual(t, "the seed", header.Seed, 0x5eed5eed5eed5eed)
	expectEqual(t, "the players", fmt.Sprintf("%d %s %d", header.Players[1].Team, header.Players[1].Data, header.Players[2].Team), "0 blue 1")
	expectEqual(t, "the first frame", games[0].first, "1 [[] [] [] []] [1 1 0 0] []")
	s.expectSameHash(games[0], games[1])
	games[1].Up.Cut = true
	s.Run(2 * time.Second)
	expectEqual(t, "a silent seat", games[0].Presence()[1], sim.Absent)
}

func TestRelayStreamsMissedFramesWithProgressAndWithinABudget(t *testing.T) {
	for _, options := range []client.Options{{}, overUDP} {
		s := newStory(t, match.Relay, 3)
		games := s.relayGames(3)
		s.Run(5 * time.Minute)
		games[2].Asleep = true
		late := s.relayGame(room.Pass{Seat: 2}, virtual.Conditions{Delay: 50 * ms, Loss: 0.1}, options)
		// Each frame now takes a tenth of a millisecond of the device's time.
		late.Busy = func() time.Duration { return time.Duration(late.frames) * ms / 10 }
		steps, most, last := 0, 0, 0
		late.Draw = func() {
			late.Update()
			if stats := late.Stats(); late.frames > last && stats.Live-stats.Confirmed > 100 {
				steps++
			}
			most, last = max(most, late.frames-last), late.frames
		}
		s.within(15*time.Second, "the catch-up", func() bool { return s.live(late.Session) })
		if steps < 20 || most > 100 {
			t.Errorf("progress showed in %d steps, and one picture played %d frames", steps, most)
		}
		s.Run(5 * time.Second)
		expectEqual(t, "frames played", sim.Tick(late.frames), late.Tick())
		s.expectSameHash(games[0], late)
	}
}

func TestRelayPassesOnAPeersStateOnlyIfItHasTheVotedChecksum(t *testing.T) {
	// On a fast link the frames would all be there before any state.
	slowLink := virtual.Conditions{Delay: 50 * ms, Loss: 0.05, Bandwidth: 60_000}
	for _, lies := range []bool{false, true} {
		s := newStory(t, match.Relay, 3)
		games := s.relayGames(3, saves)
		games[0].lies, games[1].lies = lies, lies
		s.Run(20 * time.Minute)
		games[2].Asleep = true
		s.Run(15 * time.Second)
		late := s.relayGame(room.Pass{Seat: 2}, slowLink, overUDP, saves)
		s.within(90*time.Second, "the catch-up", func() bool { return s.live(late.Session) })
		s.Run(5 * time.Second)
		expectEqual(t, "skipped frames", sim.Tick(late.frames) < late.Tick(), !lies)
		s.expectSameHash(games[0], late)
		expectEqual(t, "reports", len(s.end().Summary.Desyncs), 0)
	}
}

func TestVoteNamesTheOddClientWhichIsRepaired(t *testing.T) {
	s := newStory(t, match.Relay, 3)
	games := s.relayGames(3, saves)
	s.within(5*time.Second, "tick 70", func() bool { return games[1].Tick() == 70 })
	games[1].hash++
	s.Run(10 * time.Second)
	s.expectSameHash(games[0], games[1])
	expectEqual(t, "desyncs", [2]int{games[0].Stats().Desyncs, games[1].Stats().Desyncs}, [2]int{0, 1})
	if reports := s.end().Summary.Desyncs; len(reports) != 1 || !strings.HasPrefix(reports[0].String(), "seat 1 went out of sync at tick 90: checksum") {
		t.Errorf("the reports are %v", reports)
	}
}

func TestTiedVoteIsDisputed(t *testing.T) {
	s := newStory(t, match.Relay, 2)
	games := s.relayGames(2, votes)
	s.Run(2 * time.Second)
	games[1].hash++
	s.Run(10 * time.Second)
	s.finish(games[0], 0)
	s.finish(games[1], 1)
	s.within(time.Second, "the end", func() bool { return s.server.Closed })
	summary := s.server.Replay.Summary
	if len(summary.Desyncs) != 1 || !summary.Desyncs[0].Disputed || summary.Desyncs[0].Seat != sim.NoSeat {
		t.Errorf("the reports are %v", summary.Desyncs)
	}
	expectEqual(t, "the ending", games[0].Outcome().Ending, match.Disputed)
}

func TestOnePlayerCannotEndARelayForTheRest(t *testing.T) {
	s := newStory(t, match.Relay, 3)
	games := s.relayGames(3)
	s.Run(2 * time.Second)
	s.finish(games[0], 0)
	s.Run(20 * time.Second)
	expectEqual(t, "ended", s.server.Room.Ended(), false)
	s.finish(games[1], 1)
	s.Run(time.Second)
	s.finish(games[2], 1)
	s.within(time.Second, "the end", func() bool { return games[0].Phase() == client.Ended })
	expectEqual(t, "the outcome", *games[0].Outcome(), match.Outcome{Ending: match.Finished, Tick: s.server.Room.Tick(), Winner: 1})
}

func (s *story) finish(game *hashGame, winner int) {
	s.t.Helper()
	if err := game.Finish(winner); err != nil {
		s.t.Fatal(err)
	}
}

func TestBrieflyCutOffOpponentStillHasItsSay(t *testing.T) {
	s := newStory(t, match.Relay, 2)
	games := s.relayGames(2)
	s.Run(2 * time.Second)
	expectEqual(t, "a seat given as the winner is refused", games[0].Finish(3) != nil, true)
	s.finish(games[0], 0)
	games[1].Up.Cut, games[1].Down.Cut = true, true
	s.Run(35 * time.Second)
	expectEqual(t, "ended", s.server.Room.Ended(), false)
	s.within(10*time.Second, "the forfeit", s.server.Room.Ended)
}

func TestDonorsCommandsPassItsSavedState(t *testing.T) {
	s := newStory(t, match.Relay, 3, func(config *room.Config) { config.Header.TickRate = 10 })
	games := s.relayGames(3, saves)
	s.Run(3 * time.Second)
	games[2].hash++
	for range 100 {
		for _, donor := range games[:2] {
			if err := donor.Command([]byte{1}); err != nil || donor.Stats().CommandsWaiting > 3 {
				t.Fatalf("%d commands wait, %v", donor.Stats().CommandsWaiting, err)
			}
		}
		s.Run(300 * ms)
	}
	expectEqual(t, "repaired", games[2].Stats().Snapshots > 0, true)
	s.expectSameHash(games[0], games[2])
}

func TestLastCommandAndVoteCountAlthoughThePlayerLeavesAtOnce(t *testing.T) {
	for _, options := range []client.Options{{}, overUDP} {
		s := newStory(t, match.Relay, 1)
		game := s.relayGame(room.Pass{}, clean, options)
		s.Run(2 * time.Second)
		if err := game.Command([]byte("resign")); err != nil {
			t.Fatal(err)
		}
		s.finish(game, 1)
		game.Leave()
		s.within(time.Second, "the end", func() bool { return s.server.Closed })
		expectEqual(t, "the command landed", strings.Contains(string(s.server.Replay.Log), "resign"), true)
		expectEqual(t, "the winner", s.server.Replay.Summary.Winner, 1)
	}
}

func TestFramesLargerThanATurnsDatagramsKeepUp(t *testing.T) {
	const seats = 80
	s := newStory(t, match.Relay, 0, func(config *room.Config) {
		config.Header.TickRate, config.Header.Players = 20, slices.Repeat([]sim.Player{{Name: "one of many"}}, seats)
	})
	game := s.relayGame(room.Pass{}, clean, overUDP)
	var crowd []*rawClient
	for seat := range sim.Seat(seats - 1) {
		crowd = append(crowd, s.joinRaw(seat+1))
	}
	s.server.AfterTurn = func() {
		for _, each := range crowd {
			each.input(s.server.Room.Tick()+1, fmt.Appendf(nil, "%064d", s.server.Room.Tick()))
		}
	}
	s.Run(30 * time.Second)
	if behind := s.server.Room.Tick() - game.Stats().Received; behind > 6 || game.Transport() != client.UDP {
		t.Errorf("the client is %d ticks behind over %s", behind, game.Transport())
	}
}
