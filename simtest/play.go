package simtest

import (
	"cmp"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/replay"
	"github.com/tickwell/tickwell/match/room"
	"github.com/tickwell/tickwell/sim"
	"github.com/tickwell/tickwell/simtest/internal/virtual"
)

const (
	defaultLength = 10 * time.Minute
	// settleTime is how long clients have to reach the end after the room has.
	settleTime = time.Minute
)

// Report is what became of a Match.
type Report struct {
	Match Match
	// Replay is the room's recording. Its Summary has the outcome, which is
	// Aborted if the match was stopped at its Length.
	Replay *replay.Replay
	// Desyncs counts the times that a client's state was wrong, and Stuck the
	// clients that did not reach the end.
	Desyncs, Stuck int
	// Problems describes those and all else that went wrong.
	Problems []string
	// FrameDelays are the times from the room's running a tick until a client
	// had it, in rising order.
	FrameDelays []time.Duration
	// BytesDownPerSecond is one client's, without the headers of IP, UDP and TCP.
	BytesDownPerSecond float64
	Counters           *match.Counters
}

// Err is nil if nothing went wrong.
func (r Report) Err() error {
	if len(r.Problems) == 0 {
		return nil
	}
	problems := []error{fmt.Errorf("seed %d fails in %s over %s with %+v", r.Match.Seed, r.Match.Mode, r.Match.Transport, r.Match.Network)}
	for _, problem := range r.Problems {
		problems = append(problems, errors.New(problem))
	}
	return errors.Join(problems...)
}

// run is a Match being played.
type run struct {
	Report
	world   *virtual.World
	server  *virtual.Server
	players []*player
	// visible holds the checksum of each seat's filtered world, by tick.
	visible map[sim.Tick][]uint32
	// calm stops further crashes, partitions and commands.
	calm bool
}

// Play runs a match and reports on it.
func Play(spec Match) (report Report) {
	spec.Transport, spec.Length = cmp.Or(spec.Transport, client.UDP), cmp.Or(spec.Length, defaultLength)
	played := &run{Report: Report{Match: spec}, world: virtual.NewWorld(spec.Seed)}
	if spec.Mode == match.Offline {
		played.problem("Play takes lockstep, rollback, state or relay; CheckRollback plays with no network")
		return played.Report
	}
	defer func() {
		if failure := recover(); failure != nil {
			played.problem("a client panicked: %v\n%s", failure, debug.Stack())
			report = played.Report
		}
	}()
	header, clients := played.open()
	for seat := range clients {
		played.players = append(played.players, newPlayer(played, sim.Seat(seat)))
	}
	authority, last := played.server.Room, header.Ticks(spec.Length)
	played.world.RunUntil(spec.Length+settleTime, func() bool { return authority.Ended() || authority.Tick() >= last })
	played.measure()
	played.calm, last = true, authority.Tick()
	played.world.RunUntil(settleTime, func() bool {
		return !slices.ContainsFunc(played.players, func(each *player) bool { return !each.reached(last) })
	})
	for _, each := range played.players {
		each.judge(last)
	}
	played.finish()
	return played.Report
}

func (r *run) open() (header match.Header, clients int) {
	spec := r.Match
	config := room.Config{Header: match.NewHeader(spec.Rules, spec.Mode, spec.Seed), Rules: spec.Rules}
	config.Header.TicksPerTurn = cmp.Or(spec.TicksPerTurn, 1)
	if spec.Mode == match.Relay {
		config.Rules, config.Header.InputSize = nil, 0
	}
	for seat := range config.Header.Players {
		config.Header.Players[seat].Name = fmt.Sprint("Seat ", seat)
	}
	if clients = len(config.Header.Players); spec.Rules.Open {
		clients = thinOut(config.Header.Players)
	}
	r.server = virtual.NewServer(r.world, config)
	r.Replay, r.Counters = r.server.Replay, &r.server.Counters
	if state := r.server.Room.State(); spec.Mode == match.State && state != nil {
		r.visible = map[sim.Tick][]uint32{}
		filtered := state.Clone()
		r.server.AfterTurn = func() {
			if r.visible[state.Tick()] != nil || r.server.Room.Failure() != "" {
				return
			}
			for seat := range clients {
				filtered.Filter(state, sim.Seat(seat))
				r.visible[state.Tick()] = append(r.visible[state.Tick()], uint32(filtered.Checksum()))
			}
		}
	}
	return config.Header, clients
}

func (r *run) measure() {
	for _, each := range r.players {
		r.BytesDownPerSecond += float64(each.device.Down.Bytes) / float64(len(r.players)) / max(r.world.Now, 1).Seconds()
	}
}

func (r *run) problem(format string, args ...any) {
	r.Problems = append(r.Problems, fmt.Sprintf(format, args...))
}

func (r *run) finish() {
	if !r.server.Closed {
		r.server.Room.Close(r.world.Now)
	}
	summary := r.Replay.Summary
	if summary.Failure != "" {
		r.problem("the rules panicked at tick %d: %s", summary.Tick+1, summary.Failure)
	}
	for _, desync := range summary.Desyncs {
		r.problem("%s", desync)
	}
	r.Desyncs += int(r.Counters.Get(match.Desyncs))
	applied, mixed := make([][]string, len(r.players)), make([]bool, len(r.players))
	for frame := range r.Replay.Frames() {
		for _, command := range frame.Commands {
			// The others are hits that the room accepted.
			if r.Match.Rules.CheckCommand(command.Data) == nil {
				applied[command.Seat] = append(applied[command.Seat], string(command.Data))
				// What the room's bot gave in a player's absence cannot be told from what that player sent.
				mixed[command.Seat] = mixed[command.Seat] || frame.Presence[command.Seat] == sim.Robot
			}
		}
	}
	for seat, each := range r.players {
		if (!mixed[seat] || !each.botCommands) && !appliedOnce(applied[seat], each.lives) {
			r.problem("seat %d's commands were not applied once each and in order: %x of %x", seat, applied[seat], each.lives)
		}
	}
	slices.Sort(r.FrameDelays)
}

// life is the commands of one run of a client.
type life struct {
	sent []string
	// taken is how many the client knew that the room had. If it crashed or the
	// match ended, any number of the rest may have got there too.
	taken int
}

func appliedOnce(applied []string, lives []life) bool {
	if len(lives) == 0 {
		return len(applied) == 0
	}
	for count := lives[0].taken; count <= min(len(lives[0].sent), len(applied)); count++ {
		if slices.Equal(applied[:count], lives[0].sent[:count]) && appliedOnce(applied[count:], lives[1:]) {
			return true
		}
	}
	return false
}
