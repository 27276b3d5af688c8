package simtest_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/internal/arena"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/replay"
	"github.com/tickwell/tickwell/match/room"
	"github.com/tickwell/tickwell/sim"
	"github.com/tickwell/tickwell/simtest/internal/virtual"
)

const (
	ms   = time.Millisecond
	tick = time.Second / arena.TickRate
	// endless is longer than any story.
	endless = 2 * 3600 * arena.TickRate
)

var clean = virtual.Conditions{Delay: 50 * ms}

// story is one room on a virtual clock, for a test to script.
type story struct {
	*virtual.World
	t      *testing.T
	rules  *sim.Rules
	server *virtual.Server
	mode   match.Mode
}

// newStory opens a room of the arena in which the first seats await players.
func newStory(t *testing.T, mode match.Mode, players int, adjust ...func(*room.Config)) *story {
	return newStoryOf(t, arena.Rules(arena.Game(endless)), mode, players, adjust...)
}

func newStoryOf(t *testing.T, rules *sim.Rules, mode match.Mode, players int, adjust ...func(*room.Config)) *story {
	config := room.Config{Header: match.NewHeader(rules, mode, 0x5eed5eed5eed5eed), Rules: rules}
	if mode == match.Relay {
		config.Rules, config.Header.InputSize = nil, 0
	}
	for seat := range players {
		config.Header.Players[seat].ID, config.Header.Players[seat].Name = fmt.Sprint(seat), fmt.Sprint("Player ", seat)
	}
	for _, change := range adjust {
		change(&config)
	}
	world := virtual.NewWorld(1)
	return &story{World: world, t: t, rules: rules, mode: mode, server: virtual.NewServer(world, config)}
}

// actor is a client whose keys the story presses.
type actor struct {
	*client.View[arena.World, arena.Input]
	*virtual.Device
	keys   arena.Input
	throws []arena.Throw
	struck []arena.Struck
	// after is called when a picture has been drawn.
	after func()
}

func (s *story) core(pass room.Pass, conditions virtual.Conditions) (*client.Client, *virtual.Device) {
	device := s.server.NewDevice(conditions)
	core := client.New(device, "http://server")
	core.Token = virtual.Token(pass)
	return core, device
}

func (s *story) seat(seat sim.Seat, conditions virtual.Conditions, options client.Options) *actor {
	return s.enter(room.Pass{Seat: seat}, conditions, options)
}

func (s *story) enter(pass room.Pass, conditions virtual.Conditions, options client.Options) *actor {
	core, device := s.core(pass, conditions)
	entered := &actor{Device: device, View: client.Play[arena.World, arena.Input](core, s.rules, options)}
	device.Draw = func() {
		entered.Update(entered.keys)
		for event := range entered.Events() {
			switch event := event.(type) {
			case *arena.Throw:
				entered.throws = append(entered.throws, *event)
			case *arena.Struck:
				entered.struck = append(entered.struck, *event)
			}
		}
		if entered.after != nil {
			entered.after()
		}
	}
	return entered
}

var overUDP = client.Options{Transport: client.UDP}

func (a *actor) cut(cut bool) { a.Up.Cut, a.Down.Cut = cut, cut }

func (a *actor) runner() *arena.Runner { return a.World().RunnerOf(a.Seat()) }

// towardMiddle is a key that is sure to move a runner.
func towardMiddle(runner *arena.Runner) int8 {
	if runner.Pos.X > arena.Field/2 {
		return -1
	}
	return 1
}

func (s *story) world() *arena.World { return s.server.Room.State().World().(*arena.World) }

// within runs until something is true, and returns how long that took.
func (s *story) within(limit time.Duration, what string, done func() bool) time.Duration {
	s.t.Helper()
	started := s.Now
	if !s.RunUntil(limit, done) {
		s.t.Fatalf("%s: not within %s", what, limit)
	}
	return s.Now - started
}

// live reports whether a session is playing within a second of the room.
func (s *story) live(session *client.Session) bool {
	return session.Phase() == client.Playing && session.Stats().Confirmed+arena.TickRate > s.server.Room.Tick()
}

func (s *story) expectLive(sessions ...*client.Session) {
	s.t.Helper()
	for _, session := range sessions {
		if !s.live(session) || session.Stats().Desyncs > 0 {
			s.t.Fatalf("at tick %d a session is %s (%v) with %+v", s.server.Room.Tick(), session.Phase(), session.Err(), session.Stats())
		}
	}
}

func (s *story) end() *replay.Replay {
	s.server.Room.Close(s.Now)
	return s.server.Replay
}

// drivers lists who drove a seat, with each run of ticks as one entry.
func drivers(recorded *replay.Replay, seat sim.Seat) (runs []sim.Presence) {
	for frame := range recorded.Frames() {
		runs = append(runs, frame.Presence[seat])
	}
	return slices.Compact(runs)
}

func expectEqual[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func expectDrivers(t *testing.T, recorded *replay.Replay, seat sim.Seat, want ...sim.Presence) {
	t.Helper()
	if got := drivers(recorded, seat); !slices.Equal(got, want) {
		t.Errorf("seat %d was driven by %v, want %v", seat, got, want)
	}
}

func inModes(t *testing.T, test func(t *testing.T, mode match.Mode), modes ...match.Mode) {
	if len(modes) == 0 {
		modes = []match.Mode{match.Lockstep, match.Rollback, match.State}
	}
	for _, mode := range modes {
		t.Run(string(mode), func(t *testing.T) { test(t, mode) })
	}
}
