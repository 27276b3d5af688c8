// Package room is the authority of one match: its seats, its clock, and the log
// of frames. It runs the rules if there are any, and is a relay if not.
//
// A room never waits for a player. Its owner hands it packets with Link.Receive
// and calls Turn at NextTurn, all from one goroutine.
package room

import (
	"encoding/json"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/replay"
	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/sim"
)

const (
	// startWait is how long the first tick waits for players to connect.
	startWait = 5 * time.Second
	// abandonAfter is how long a match goes on with nobody connected. It covers
	// a phone call or a hidden tab.
	abandonAfter = 3 * time.Minute
	// linger is how long an ended match waits for players to fetch its outcome.
	linger = 15 * time.Second
	// maxLength bounds the recording of a match whose rules never finish it.
	maxLength = 12 * time.Hour
)

// Config describes a room.
type Config struct {
	// Header's players with a name are expected to connect.
	Header match.Header
	// Rules is nil for a relay.
	Rules    *sim.Rules
	Recorder replay.Recorder
	Counters *match.Counters
}

// Room is one match.
type Room struct {
	Config
	clock match.Clock
	// firstTurn runs tick 1. It is negative while the room waits for players.
	firstTurn int64
	seats     []seat
	links     []*Link
	frame     wire.FrameWriter
	log       frameLog
	packet    []byte
	limits    tickLimits

	// state and history are unused in a relay.
	state   sim.State
	history history

	opened, attended time.Duration
	summary          match.Summary
	ended            time.Duration
}

// New opens a room whose first turn is due at start.
func New(config Config, start time.Duration) *Room {
	header := &config.Header
	room := &Room{
		Config:    config,
		clock:     match.NewClock(start, header.TickRate, header.TicksPerTurn),
		firstTurn: -1,
		seats:     make([]seat, len(header.Players)),
		frame:     wire.NewFrameWriter(len(header.Players), header.InputSize),
		log:       frameLog{recorder: config.Recorder},
		limits:    newTickLimits(header),
		opened:    start,
		attended:  start,
	}
	for i, player := range header.Players {
		room.seats[i] = newSeat(header.InputSize, player.Name != "")
	}
	return room
}

// NextTurn is when Turn should next be called. After a stall it stays in the
// past until the room has caught up.
func (r *Room) NextTurn() time.Duration { return r.clock.TimeOf(r.clock.Taken()) }

// Turn runs the ticks that are due and sends every link its packet.
func (r *Room) Turn(now time.Duration) {
	turns := r.clock.Take(now, r.Counters)
	if turns == 0 {
		return
	}
	if !r.Ended() {
		r.play(turns, now)
	}
	needed := r.log.end()
	// Backwards, because a link that closes takes itself off the list.
	for _, link := range slices.Backward(r.links) {
		link.turn(turns, now)
		needed = min(needed, link.log.Acked)
	}
	r.log.settle(needed)
}

// play is the only place where rules run, so that a panic ends this match alone.
func (r *Room) play(turns int, now time.Duration) {
	defer func() {
		if failure := recover(); failure != nil {
			r.summary.Failure = fmt.Sprintf("%v\n%s", failure, debug.Stack())
			r.end(match.Aborted, sim.Draw, now)
		}
	}()
	if r.Rules != nil && r.state == nil {
		r.state = r.Rules.NewState(r.Header.Setup())
		r.history = newHistory(&r.Header)
	}
	if len(r.links) > 0 {
		r.attended = now
	}
	switch {
	case now-r.attended > abandonAfter || !r.awaitsAnyone():
		r.end(match.Abandoned, sim.Draw, now)
		return
	case now-r.opened > maxLength:
		r.end(match.Aborted, sim.Draw, now)
		return
	case r.firstTurn < 0 && !r.readyToStart(now):
		return
	case r.firstTurn < 0:
		r.firstTurn, turns = r.clock.Taken()-1, 1
	}
	for tick := 0; tick < turns*r.Header.TicksPerTurn && !r.Ended(); tick++ {
		r.tick(now)
	}
}

func (r *Room) readyToStart(now time.Duration) bool {
	missing := func(s seat) bool { return s.awaited && (s.link == nil || !s.link.greeted) }
	return now-r.opened >= startWait || !slices.ContainsFunc(r.seats, missing)
}

func (r *Room) awaitsAnyone() bool {
	for i := range r.seats {
		if r.seats[i].awaited {
			return true
		}
	}
	return false
}

func (r *Room) tick(now time.Duration) {
	frame := &r.frame
	frame.Begin()
	for i := range r.seats {
		presence, input := r.drive(sim.Seat(i))
		frame.SetSeat(sim.Seat(i), presence, input)
	}
	for _, link := range r.links {
		link.readMail()
	}
	var result *sim.Result
	if r.state != nil {
		_, result = r.state.Step(frame.Inputs, frame.Presence, frame.Commands)
		frame.Checksum = r.history.add(r.state)
	}
	r.log.add(frame)
	if result != nil {
		r.end(match.Finished, result.Winner, now)
	}
}

// deadline is when a tick runs.
func (r *Room) deadline(tick sim.Tick) time.Duration {
	return r.clock.TimeOf(r.firstTurn + int64(tick-1)/int64(r.Header.TicksPerTurn))
}

func (r *Room) end(ending match.Ending, winner int, now time.Duration) {
	r.summary.Outcome = match.Outcome{Ending: ending, Tick: r.log.ticks, Winner: winner}
	r.ended = now
	r.log.flush()
}

// Ended reports whether the match is over. The room may not be Done yet.
func (r *Room) Ended() bool { return r.summary.Ending != "" }

// Failure is the panic that aborted the match, with its stack, or empty.
func (r *Room) Failure() string { return r.summary.Failure }

// Holds reports whether a seat is kept for a player who may come back to it.
func (r *Room) Holds(seat sim.Seat) bool { return !r.Ended() && r.seats[seat].awaited }

// Done reports whether the room has nothing more to do, and can be closed.
func (r *Room) Done(now time.Duration) bool {
	return r.Ended() && (!r.awaitsAnyone() || now-r.ended > linger)
}

// Close aborts the match if it is still running, closes its links and ends its
// recording.
func (r *Room) Close(now time.Duration) *match.Summary {
	if !r.Ended() {
		r.end(match.Aborted, sim.Draw, now)
	}
	for _, link := range slices.Backward(r.links) {
		link.close(match.Refuse(match.CodeRoomGone, "the match is over: %s", r.summary.Ending))
	}
	r.Recorder.End(&r.summary)
	return &r.summary
}

// marshal is for headers and outcomes, which hold nothing that can fail.
func marshal(value any) []byte {
	text, _ := json.Marshal(value)
	return text
}
