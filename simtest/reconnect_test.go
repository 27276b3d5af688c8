package simtest_test

import (
	"bytes"
	"errors"
	"net/netip"
	"slices"
	"testing"
	"time"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/internal/arena"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/room"
	"github.com/tickwell/tickwell/sim"
	"github.com/tickwell/tickwell/simtest/internal/virtual"
)

func expectRefusal(t *testing.T, session *client.Session, code match.Code) {
	t.Helper()
	if refusal, _ := errors.AsType[*match.Refusal](session.Err()); refusal == nil || refusal.Code != code {
		t.Errorf("the session is %s with the error %v, want %s", session.Phase(), session.Err(), code)
	}
}

func TestNewConnectionSurvivesTheSilentOldOne(t *testing.T) {
	inModes(t, func(t *testing.T, mode match.Mode) {
		s := newStory(t, mode, 1)
		old := s.seat(0, clean, client.Options{})
		s.Run(3 * time.Second)
		old.cut(true)
		old.Asleep = true
		resumed := s.seat(0, clean, client.Options{})
		s.within(time.Second, "the new connection plays", func() bool { return s.live(resumed.Session) })
		s.Run(30 * time.Second)
		s.expectLive(resumed.Session)
		expectEqual(t, "links", resumed.Stats().Links, 1)
		expectDrivers(t, s.end(), 0, sim.Human)
	})
}

func TestReplacedClientDoesNotFightBack(t *testing.T) {
	s := newStory(t, match.Rollback, 1)
	first := s.seat(0, clean, overUDP)
	s.Run(2 * time.Second)
	second := s.seat(0, clean, client.Options{})
	s.Run(10 * time.Second)
	expectRefusal(t, first.Session, match.CodeReplaced)
	s.expectLive(second.Session)
}

func TestDroppedLinkComesBackWithEveryCommandOnce(t *testing.T) {
	for _, options := range []client.Options{{}, overUDP} {
		inModes(t, func(t *testing.T, mode match.Mode) {
			s := newStory(t, mode, 1)
			player := s.seat(0, clean, options)
			var want arena.Tally
			say := func() {
				want.Add(want.Count)
				if err := client.Send(player.Session, arena.Say{Value: want.Count - 1}); err != nil {
					t.Fatal(err)
				}
			}
			say()
			s.Run(2 * time.Second)
			// This one arrives and its acknowledgement does not.
			player.Down.Cut = true
			say()
			s.Run(time.Second)
			player.cut(true)
			say()
			s.Run(40 * time.Second)
			expectEqual(t, "the phase while cut off", player.Phase(), client.Reconnecting)
			say()
			player.cut(false)
			s.within(5*time.Second, "the return", func() bool { return s.live(player.Session) })
			s.Run(time.Second)
			expectEqual(t, "the commands", s.world().Said[0], want)
			expectDrivers(t, s.end(), 0, sim.Human, sim.Robot, sim.Human)
		})
	}
}

func TestHiddenTabKeepsItsSeatAndReturnsAtOnceInSilence(t *testing.T) {
	inModes(t, func(t *testing.T, mode match.Mode) {
		s := newStory(t, mode, 1)
		player := s.seat(0, clean, client.Options{})
		s.Run(3 * time.Second)
		player.Asleep = true
		s.Run(2 * time.Minute)
		player.Asleep, player.struck = false, nil
		s.within(600*ms, "the return", func() bool { return s.live(player.Session) })
		s.Run(300 * ms)
		if len(player.struck) > 4 {
			t.Errorf("%d hits from the two minutes away were played", len(player.struck))
		}
		expectDrivers(t, s.end(), 0, sim.Human, sim.Robot, sim.Human)
	})
}

func TestThrottledTabHandsItsSeatToTheBot(t *testing.T) {
	s := newStory(t, match.Rollback, 1)
	player := s.seat(0, clean, client.Options{})
	s.Run(3 * time.Second)
	player.Asleep = true
	for range 30 {
		s.Run(time.Second)
		player.Draw()
	}
	player.Asleep = false
	s.Run(time.Second)
	expectEqual(t, "links", player.Stats().Links, 1)
	expectDrivers(t, s.end(), 0, sim.Human, sim.Robot, sim.Human)
}

func TestRejoinTakesUnderFourRoundTripsHoweverLongTheMatch(t *testing.T) {
	const roundTrip = 100 * ms
	inModes(t, func(t *testing.T, mode match.Mode) {
		s := newStory(t, mode, 2)
		s.seat(1, clean, overUDP)
		for _, minute := range []time.Duration{3, 30} {
			for _, options := range []client.Options{overUDP, {}} {
				s.Run(minute*time.Minute - s.Now)
				player := s.seat(0, clean, options)
				s.within(time.Second, "the ticket", func() bool { return player.Phase() == client.Starting })
				// A WebSocket is open after two round trips, and a UDP socket at once.
				if options.Transport == "" {
					s.Run(2 * roundTrip)
				}
				took := s.within(4*roundTrip+100*ms, "the rejoin", func() bool {
					return s.live(player.Session) && player.Tick() >= player.Stats().Received-2 && player.World() != nil
				})
				t.Logf("minute %d over %s: %s from the socket's opening", minute, player.Transport(), took)
				s.Run(time.Second)
				s.expectLive(player.Session)
				player.Asleep = true
			}
		}
	})
}

func TestPortChangeKeepsTheSeatAndALatePacketDoesNotUndoIt(t *testing.T) {
	s := newStoryOf(t, closeTogether(), match.Lockstep, 1)
	player := s.seat(0, clean, overUDP)
	s.Run(3 * time.Second)
	var held []byte
	player.Up.Cut, player.Up.Watch = true, func(datagram []byte) { held = bytes.Clone(datagram) }
	s.within(time.Second, "a packet to hold back", func() bool { return held != nil })
	oldAddress := player.Address()
	player.Up.Cut, player.Up.Watch = false, nil

	player.Rebind()
	player.keys, player.after = arena.Input{Throw: true, AimY: 127}, func() { player.keys.Throw = false }
	s.Run(500 * ms)
	s.server.Inject(held, oldAddress)
	s.Run(5 * time.Second)
	s.expectLive(player.Session)
	expectEqual(t, "links", player.Stats().Links, 1)
	expectEqual(t, "hits from the tap during the change", s.world().Score[0], 1)
	expectDrivers(t, s.end(), 0, sim.Human)
}

func TestBadDatagramsAreCountedAndTheMatchGoesOn(t *testing.T) {
	s := newStory(t, match.Rollback, 1)
	player := s.seat(0, clean, overUDP)
	var captured [][]byte
	player.Up.Watch = func(datagram []byte) { captured = append(captured, bytes.Clone(datagram)) }
	s.Run(3 * time.Second)
	stranger, counters := netip.MustParseAddrPort("192.0.2.200:9"), &s.server.Counters
	hello, sealed := captured[0], captured[len(captured)-10]
	for counter, datagrams := range map[match.Counter][][]byte{
		match.Malformed: {{}, {1}, {99, 1, 2}, sealed[:12]},
		match.Oversized: {slices.Concat(sealed, make([]byte, 1200))},
		match.Forged:    {flipLast(sealed), flipLast(hello)},
		match.Stray:     {slices.Concat(sealed[:1], []byte{0, 0, 0, 0}, sealed[5:])},
		match.Replayed:  {sealed, captured[10]},
	} {
		for _, datagram := range datagrams {
			before := counters.Get(counter)
			s.server.Inject(datagram, stranger)
			expectEqual(t, "the count", counters.Get(counter), before+1)
		}
	}
	// A replayed hello starts a handshake that its sender has no secret to finish.
	s.server.Inject(hello, stranger)
	s.Run(10 * time.Second)
	s.expectLive(player.Session)
	expectEqual(t, "links", player.Stats().Links, 1)
}

func flipLast(data []byte) []byte {
	flipped := bytes.Clone(data)
	flipped[len(flipped)-1] ^= 1
	return flipped
}

func TestBlockedUDPFallsBackToWebSocket(t *testing.T) {
	s := newStory(t, match.Rollback, 1)
	player := s.seat(0, clean, overUDP)
	player.NoUDP = true
	s.within(2*time.Second, "play", func() bool { return s.live(player.Session) })
	expectEqual(t, "the transport", player.Transport(), client.WebSocket)
}

func TestStallIsMadeUpForWithoutDrift(t *testing.T) {
	s := newStory(t, match.Relay, 1, func(config *room.Config) { config.Header.TickRate = 20 })
	game := s.relayGame(room.Pass{}, clean, overUDP)
	s.server.TurnCost = 20 * ms
	s.within(time.Second, "the start", func() bool { return s.server.Room.Tick() == 1 })
	largest, last := sim.Tick(0), sim.Tick(1)
	s.server.AfterTurn = func() { largest, last = max(largest, s.server.Room.Tick()-last), s.server.Room.Tick() }
	s.Run(5 * time.Minute)
	s.server.Stall(2 * time.Second)
	s.Run(5 * time.Minute)
	expectEqual(t, "ticks in ten minutes", s.server.Room.Tick()-1, 12000)
	expectEqual(t, "the most ticks in one turn", largest, 4)
	if counted := s.server.Counters.Get(match.CatchUpTurns); counted < 39 || counted > 48 {
		t.Errorf("%d turns were counted as catching up, after a stall of 40", counted)
	}

	s.server.Stall(8 * time.Second)
	s.Run(20 * time.Second)
	expectEqual(t, "turns skipped in a long stall", s.server.Counters.Get(match.SkippedTurns), 140)
	s.expectLive(game.Session)
}

func TestDropsLandOnOneTickForPlayersSpectatorAndReplay(t *testing.T) {
	s := newStory(t, match.Rollback, 4, func(config *room.Config) { config.SpectatorDelay = 2 * time.Second })
	lossy := virtual.Conditions{Delay: 60 * ms, Jitter: 30 * ms, Loss: 0.2}
	var seen [3][]string
	watch := func(log *[]string) client.Options {
		return client.Options{Transport: client.UDP, OnFrame: func(frame *client.Frame) { *log = append(*log, describe(frame)) }}
	}
	// Seat 2 never comes.
	first, second := s.seat(0, lossy, watch(&seen[0])), s.seat(1, lossy, watch(&seen[1]))
	spectator, leaver := s.seat(sim.NoSeat, lossy, watch(&seen[2])), s.seat(3, lossy, overUDP)
	s.Run(10 * time.Second)
	leaver.cut(true)
	s.Run(10 * time.Second)
	s.expectLive(first.Session, second.Session)
	expectEqual(t, "the spectator's desyncs", spectator.Stats().Desyncs, 0)

	recorded := s.end()
	var want []string
	for frame := range recorded.Frames() {
		want = append(want, describe(frame))
	}
	for viewer, got := range seen {
		if len(got) < 12*arena.TickRate || !slices.Equal(got, want[:len(got)]) {
			t.Errorf("viewer %d's %d frames are not the replay's", viewer, len(got))
		}
	}
	expectDrivers(t, recorded, 2, sim.Robot)
	expectDrivers(t, recorded, 3, sim.Human, sim.Robot)
}

func TestMatchThatEveryoneLeavesIsAbandoned(t *testing.T) {
	s := newStory(t, match.Lockstep, 2)
	leaver, dropped := s.seat(0, clean, overUDP), s.seat(1, clean, overUDP)
	s.Run(2 * time.Second)
	leaver.Leave()
	s.within(200*ms, "the bot takes over", func() bool { return dropped.Presence()[0] == sim.Robot })
	dropped.cut(true)
	s.Run(3 * time.Minute)
	expectEqual(t, "ended while the seat is held", s.server.Room.Ended(), false)
	s.within(30*time.Second, "the end", func() bool { return s.server.Closed })
	expectEqual(t, "the ending", s.server.Replay.Summary.Ending, match.Abandoned)
	expectEqual(t, "the phase of the client that gave up", dropped.Phase(), client.Failed)
}

func TestHalfOpenUDPFallsBackTooAndTheNewestDeviceStillWins(t *testing.T) {
	s := newStory(t, match.Rollback, 1)
	first := s.seat(0, clean, overUDP)
	// Only hellos get through.
	first.Up.Watch = func(datagram []byte) { first.Up.Cut = datagram[0] != 1 }
	s.within(5*time.Second, "the fall-back", func() bool { return first.Transport() == client.WebSocket })
	first.Up.Cut = false
	s.within(2*time.Second, "play", func() bool { return s.live(first.Session) })
	second := s.seat(0, clean, client.Options{})
	s.Run(5 * time.Second)
	expectRefusal(t, first.Session, match.CodeReplaced)
	s.expectLive(second.Session)
}
