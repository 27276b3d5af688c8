package loop

import (
	"sync/atomic"
	"time"

	"github.com/tickwell/tickwell/internal/sock"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/room"
	"github.com/tickwell/tickwell/server/internal/journal"
	"github.com/tickwell/tickwell/server/internal/monitor"
	"github.com/tickwell/tickwell/server/internal/watchdog"
)

// ErrMoving is the refusal of a room that is going on elsewhere, or will after a restart.
var ErrMoving = match.Refuse(match.CodeMoved, "the match is moving to another server; ask for a new ticket")

// Match is what a loop needs to run a room. Its functions must not block.
type Match struct {
	room.Config
	// From is nil for a new match, and Record for an open room.
	From   *room.Rebuilt
	Record *journal.Record
	// Ended is called once the record has the end.
	Ended func()
	// Confirmed, if set, holds the last turn back until it is true, so that players do
	// not see an end that another node may yet undo.
	Confirmed *atomic.Bool
	// Closed is called when the room is done, but not when it leaves.
	Closed func(summary *match.Summary)
}

type hostedRoom struct {
	*room.Room
	sockets []seatedSocket
	record  *journal.Record
	card    *monitor.Card
	tag     watchdog.Tag
	// turns have been played and not sent.
	turns int
	// cost is what playing them took. It is costly if the last turns took over half their length.
	cost      time.Duration
	costly    bool
	slowTurns int
	// A frozen room runs no turns, and one that has gone is only waiting for its slot.
	frozen, gone, ended bool
	// The last turn has been kept from the players for heldFor, since endedAt.
	endedAt, heldFor time.Duration

	onEnded   func()
	confirmed *atomic.Bool
	onClosed  func(summary *match.Summary)
}

func (h *hostedRoom) isHeld() bool { return h.ended && h.confirmed != nil && !h.confirmed.Load() }

// Open starts a room. It is there for any connection that is handed over later.
func (l *Loop) Open(opened Match) {
	l.load.Add(1)
	select {
	case l.openings <- struct{}{}:
	case <-l.stopped:
		return
	}
	l.post(func() {
		<-l.openings
		header := &opened.Header
		hosted := &hostedRoom{
			record: opened.Record, tag: watchdog.TagOf(header.ID), onEnded: opened.Ended, confirmed: opened.Confirmed, onClosed: opened.Closed,
		}
		if start := l.wheel.pickStart(header.TurnLength()); opened.From != nil {
			hosted.Room = room.Restore(opened.Config, opened.From, start)
		} else {
			l.config.Watchdog.Run(hosted.tag, func() { hosted.Room = room.New(opened.Config, start) })
		}
		l.rooms[header.ID], hosted.card = hosted, l.config.Monitor.Open(hosted.Room)
		l.wheel.schedule(hosted, hosted.NextTurn())
	})
}

func (l *Loop) play(hosted *hostedRoom, now time.Duration) {
	if hosted.frozen || hosted.gone {
		return
	}
	hosted.readSockets(l.config.Counters, now)
	l.config.Watchdog.Run(hosted.tag, func() { hosted.turns = hosted.Play(now) })
	l.record(hosted, now)
}

func (l *Loop) record(hosted *hostedRoom, now time.Duration) {
	if hosted.record == nil {
		return
	}
	l.entry = hosted.AppendChanges(l.entry[:0])
	l.config.Journal.Add(hosted.record, l.entry)
	if !hosted.ended && hosted.Ended() {
		hosted.ended, hosted.endedAt = true, now
		hosted.onEnded()
	}
}

// send reports whether the room is to be scheduled for its next turn.
func (l *Loop) send(hosted *hostedRoom, now time.Duration) bool {
	switch {
	case hosted.gone:
		return false
	case hosted.frozen:
		l.wheel.schedule(hosted, now+hosted.Header.TurnLength())
		return false
	case hosted.isHeld():
		hosted.heldFor = now - hosted.endedAt
	default:
		l.config.Watchdog.Run(hosted.tag, func() { hosted.Send(hosted.turns, now) })
		if hosted.card.Update(now); hosted.Done(now - hosted.heldFor) {
			l.closeRoom(hosted, now)
			return false
		}
	}
	return true
}

func (l *Loop) closeRoom(hosted *hostedRoom, now time.Duration) {
	summary := hosted.Close(now)
	l.record(hosted, now)
	l.remove(hosted)
	hosted.onClosed(summary)
}

func (l *Loop) leave(hosted *hostedRoom) {
	hosted.Leave(ErrMoving)
	l.remove(hosted)
}

func (l *Loop) remove(hosted *hostedRoom) {
	hosted.gone = true
	hosted.card.Close()
	delete(l.rooms, hosted.Header.ID)
	l.load.Add(-1)
}

// Freeze stops a running match with its record complete, and reports whether it did.
// Its links stay open until Leave or Thaw.
func (l *Loop) Freeze(matchID string) bool {
	return l.Ask(matchID, func(asked *room.Room) *match.Refusal {
		if asked.Ended() {
			return match.ErrRoomGone
		}
		hosted := l.rooms[matchID]
		l.record(hosted, sock.Now())
		hosted.frozen = true
		return nil
	}) == nil
}

// Thaw lets a frozen match go on here after all.
func (l *Loop) Thaw(matchID string) {
	l.visit(matchID, func(hosted *hostedRoom) { hosted.frozen = false })
}

// Leave drops a room without ending its match, and tells its players to look for it.
func (l *Loop) Leave(matchID string) { l.visit(matchID, l.leave) }

func (l *Loop) visit(matchID string, do func(*hostedRoom)) {
	l.post(func() {
		if hosted := l.rooms[matchID]; hosted != nil {
			do(hosted)
		}
	})
}
