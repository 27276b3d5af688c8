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
	"github.com/tickwell/tickwell/match/record"
	"github.com/tickwell/tickwell/match/replay"
	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/sim"
)

// MaxLength bounds the recording of a match whose rules never finish it.
const MaxLength = 12 * time.Hour

const (
	// startWait is how long the first tick waits for players to connect.
	startWait = 5 * time.Second
	// abandonAfter is how long a match goes on with no player connected. It
	// covers a phone call or a hidden tab.
	abandonAfter = 3 * time.Minute
	// linger is how long an ended match waits for players to fetch its outcome.
	linger = 15 * time.Second
	// maxOpenTicks ends an open room before its ticks run out, after months.
	maxOpenTicks = wire.MaxTick - 1<<20
	// maxReports bounds a match's desync reports. The first explains the rest.
	maxReports = 8
)

// Config describes a room.
type Config struct {
	// Header's players with a name are expected to connect.
	Header match.Header
	// Rules is nil for a relay.
	Rules          *sim.Rules
	Recorder       replay.Recorder
	Counters       *match.Counters
	SpectatorDelay time.Duration
	// Vacated, if set, is told of each player whose seat in an open room is freed.
	// It must not block.
	Vacated func(player sim.Player)
}

// Room is one match.
type Room struct {
	Config
	clock match.Clock
	// started is false while the room waits for players. Then firstTurn is the one
	// that ran tick 1, or in a restored room would have.
	started   bool
	firstTurn int64
	limits    tickLimits
	seats     []seat
	// roster is the header's players, with those who joined later in their places.
	roster []sim.Player
	// rosterVersion counts its changes.
	rosterVersion int
	links         []*Link
	spectators    int
	// parting are links that have left with mail unread.
	parting []*Link

	frame   wire.FrameWriter
	log     frameLog
	live    feed
	gallery *gallery
	// votes is made when a relay's player first has a say.
	votes *votes

	recording recording
	epochs    []record.Epoch
	resumeBy  time.Duration
	// carried is who had a seat in a relay when it was restored. It is true for those
	// who have said since that they cannot go back to there, and stranded is once most have.
	carried  map[Pass]bool
	stranded bool

	// These are working memory. The states are made when first needed.
	packet, message []byte
	spare           [2]sim.State

	opened, attended, ended time.Duration
	summary                 match.Summary
}

// New opens a room whose first turn is due at start.
func New(config Config, start time.Duration) (room *Room) {
	room = newRoom(config, start)
	if config.Rules != nil {
		defer room.survivePanic(start)
		room.live.begin(&room.Header, config.Rules.NewState(room.Header.Setup()))
	}
	return room
}

func newRoom(config Config, start time.Duration) *Room {
	header := &config.Header
	room := &Room{
		Config:   config,
		clock:    match.NewClock(start, header.TickRate, header.TicksPerTurn),
		epochs:   []record.Epoch{{ID: record.FirstEpoch}},
		limits:   newTickLimits(header),
		seats:    make([]seat, len(header.Players)),
		roster:   header.Players,
		frame:    wire.NewFrameWriter(len(header.Players), header.InputSize),
		log:      frameLog{recorder: config.Recorder},
		opened:   start,
		attended: start,
	}
	room.live.frame = &room.frame.Frame
	for i, player := range header.Players {
		room.seats[i].open(player, header.InputSize, start)
	}
	return room
}

func (r *Room) isOpen() bool { return r.Rules != nil && r.Rules.Open }

// survivePanic is deferred wherever rules run, so that they end this match alone.
func (r *Room) survivePanic(now time.Duration) {
	if failure := recover(); failure != nil {
		r.summary.Failure = fmt.Sprintf("%v\n%s", failure, debug.Stack())
		r.Abort("the rules panicked", now)
	}
}

// NextTurn is when Turn should next be called. After a stall it stays in the
// past until the room has caught up.
func (r *Room) NextTurn() time.Duration { return r.clock.TimeOf(r.clock.Taken()) }

// Turn runs the ticks that are due and sends every link its packet.
func (r *Room) Turn(now time.Duration) { r.Send(r.Play(now), now) }

// Play is the first half of Turn. It runs the ticks that are due, and nothing of
// them reaches a player until Send, so that they can be recorded in between.
func (r *Room) Play(now time.Duration) (turns int) {
	if turns = r.clock.Take(now, r.Counters); turns > 0 && !r.Ended() {
		defer r.survivePanic(now)
		r.play(turns, now)
	}
	return turns
}

// Send is the second half of Turn, for the turns that Play returned.
func (r *Room) Send(turns int, now time.Duration) {
	if turns == 0 {
		return
	}
	defer r.survivePanic(now)
	if r.gallery != nil && r.Failure() == "" {
		r.advanceGallery(now)
	}
	needed := r.live.end
	// Backwards, because a link that closes takes itself off the list.
	for _, link := range slices.Backward(r.links) {
		link.turn(turns, now)
		if r.Header.Mode != match.State {
			needed = min(needed, link.log.Acked)
		}
	}
	if r.gallery != nil {
		r.log.settle(needed, r.gallery.end)
	} else {
		r.log.settle(needed, r.live.end)
	}
}

func (r *Room) play(turns int, now time.Duration) {
	if len(r.links) > r.spectators {
		r.attended = now
	}
	switch {
	case now-r.attended > abandonAfter || (!r.awaitsAnyone(now) && r.parting == nil):
		r.end(match.Abandoned, sim.Draw, now)
	case (now-r.opened > MaxLength && !r.isOpen()) || r.live.tick > maxOpenTicks:
		r.Abort("the match reached the limit of its length", now)
	case r.stranded:
		r.Abort("the last frames were lost with a server, and most players cannot go back to before them", now)
	case !r.started && !r.readyToStart(now):
		return
	case !r.started:
		r.started, r.firstTurn, turns = true, r.clock.Taken()-1-int64(r.live.tick)/int64(r.Header.TicksPerTurn), 1
	}
	for tick := 0; tick < turns*r.Header.TicksPerTurn && !r.Ended(); tick++ {
		r.tick(now)
	}
}

func (r *Room) readyToStart(now time.Duration) bool {
	if r.live.tick > 0 {
		return r.readyToResume(now)
	}
	missing := func(s seat) bool { return s.awaited && (s.link == nil || !s.link.greeted) }
	return r.isOpen() || now-r.opened >= startWait || !slices.ContainsFunc(r.seats, missing)
}

func (r *Room) tick(now time.Duration) {
	frame, live := &r.frame, &r.live
	frame.Begin()
	for i := range r.seats {
		r.drive(sim.Seat(i))
	}
	for _, link := range r.parting {
		link.readMail()
	}
	r.parting = nil
	for _, link := range r.links {
		link.readMail()
	}
	var events sim.Events
	var result *sim.Result
	if live.state != nil {
		events, result, frame.Checksum = live.step()
	}
	r.log.add(frame)
	live.tick, live.end = frame.Tick, r.log.tail.End()
	r.postEvents(live, events)
	if result != nil {
		r.end(match.Finished, result.Winner, now)
	} else if r.votes != nil {
		r.votes.tick(now)
	}
}

// Tick counts the ticks that have run.
func (r *Room) Tick() sim.Tick { return r.live.tick }

// State is the room's own, or nil in a relay.
func (r *Room) State() sim.State { return r.live.state }

// Deadline is when a tick is due, once the match has started.
func (r *Room) Deadline(tick sim.Tick) time.Duration {
	return r.clock.TimeOf(r.firstTurn + int64(tick-1)/int64(r.Header.TicksPerTurn))
}

// spareStates returns two states to work in.
func (r *Room) spareStates() (first, second sim.State) {
	if r.spare[0] == nil {
		r.spare = [2]sim.State{r.live.state.Clone(), r.live.state.Clone()}
	}
	return r.spare[0], r.spare[1]
}

// report counts a desync, and returns its place in the summary if there is room.
func (r *Room) report(desync match.Desync) (index int, kept bool) {
	r.Counters.Add(match.Desyncs, 1)
	if len(r.summary.Desyncs) == maxReports {
		return 0, false
	}
	r.summary.Desyncs = append(r.summary.Desyncs, desync)
	return len(r.summary.Desyncs) - 1, true
}

func (r *Room) end(ending match.Ending, winner int, now time.Duration) {
	if !r.Ended() {
		r.summary.Outcome = match.Outcome{Ending: ending, Tick: r.live.tick, Winner: winner}
		r.ended = now
		r.log.flush()
	}
}

// Abort ends the match with no result, unless it has ended.
func (r *Room) Abort(reason string, now time.Duration) {
	if !r.Ended() {
		r.summary.Reason = reason
		r.end(match.Aborted, sim.Draw, now)
	}
}

// Unattended reports whether no player has been connected for so long.
func (r *Room) Unattended(length, now time.Duration) bool { return now-r.attended > length }

// Ended reports whether the match is over. The room may not be Done yet.
func (r *Room) Ended() bool { return r.summary.Ending != "" }

// Failure is the panic that aborted the match, with its stack, or empty.
func (r *Room) Failure() string { return r.summary.Failure }

// Done reports whether the room has nothing more to do, and can be closed.
func (r *Room) Done(now time.Duration) bool {
	if !r.Ended() {
		return false
	}
	if r.spectators > 0 {
		return now-r.ended > linger+2*r.SpectatorDelay
	}
	return now-r.ended > linger || !r.awaitsAnyone(now)
}

// Close aborts the match if it is still running, closes its links and ends its
// recording.
func (r *Room) Close(now time.Duration) *match.Summary {
	r.Abort("its room was closed", now)
	r.Leave(match.Refuse(match.CodeRoomGone, "the match is over: %s", r.summary.Ending))
	// The last tick's desync is reported after the end.
	r.recording.ended = r.recording.ended && len(r.summary.Desyncs) == 0
	r.Recorder.End(&r.summary)
	return &r.summary
}

// marshal is for headers and outcomes, which hold nothing that can fail.
func marshal(value any) []byte {
	text, _ := json.Marshal(value)
	return text
}
