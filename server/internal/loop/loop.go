// Package loop runs one core's share of a server: its rooms, their sockets and
// one UDP port, all on one goroutine that nothing wakes but its own clock.
package loop

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/tickwell/tickwell/internal/sock"
	"github.com/tickwell/tickwell/internal/websock"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/room"
	"github.com/tickwell/tickwell/match/seal"
	"github.com/tickwell/tickwell/server/internal/auth"
	"github.com/tickwell/tickwell/server/internal/journal"
	"github.com/tickwell/tickwell/server/internal/monitor"
	"github.com/tickwell/tickwell/server/internal/watchdog"
)

const (
	// inboxLength bounds what other goroutines have handed over. They wait when
	// it is full.
	inboxLength = 1024
	// maxOpenings keeps a burst of new rooms from filling the inbox ahead of those that run.
	maxOpenings = 32
	// idleSleep is how often a loop with no rooms looks at its UDP port, to tell
	// stragglers that their room is gone.
	idleSleep = 100 * time.Millisecond
)

// Config describes a loop.
type Config struct {
	UDP       sock.Port
	Authority *auth.Authority
	Counters  *match.Counters
	Monitor   *monitor.Loop
	Journal   *journal.Writer
	Watchdog  *watchdog.Post
	Log       *slog.Logger
	// AdmitLink may refuse a UDP link whose ticket is good. It must not block.
	AdmitLink func(auth.Place) *match.Refusal
}

// Loop owns its rooms. Its exported methods are safe for concurrent use.
type Loop struct {
	config Config
	inbox  chan func()
	// After stopped is closed nothing more is posted, and after finished nothing runs.
	stopped, finished chan struct{}
	load              atomic.Int64
	// due is the time of the slot that is next, or running.
	due atomic.Int64
	// openings holds a place for each room that is in the inbox.
	openings chan struct{}

	rooms                      map[string]*hostedRoom
	wheel                      wheel
	port                       *seal.Port
	buffers                    websock.Buffers
	expired                    time.Duration
	slowWarnings, lateWarnings rate.Sometimes
	// entry is working memory.
	entry []byte
}

// New returns a loop that is yet to Run.
func New(config Config) *Loop {
	loop := &Loop{
		config: config, inbox: make(chan func(), inboxLength), stopped: make(chan struct{}),
		finished: make(chan struct{}), openings: make(chan struct{}, maxOpenings), rooms: map[string]*hostedRoom{},
	}
	loop.slowWarnings.Interval, loop.lateWarnings.Interval = warnEvery, warnEvery
	loop.due.Store(nothingDue)
	loop.port = seal.NewPort(udpOwner{loop}, config.Counters)
	return loop
}

// Run serves until the context ends, and leaves the matches that are still running
// to their records.
func (l *Loop) Run(ctx context.Context) {
	defer close(l.finished)
	go l.config.Journal.Run()
	defer l.config.Journal.Stop()
	idleTicks := time.Tick(idleSleep)
	for ctx.Err() == nil {
		if len(l.rooms) == 0 {
			l.due.Store(nothingDue)
			l.idle(ctx, idleTicks)
		} else {
			l.wheel.skipEmpty()
			l.due.Store(int64(l.wheel.nextTime()))
			time.Sleep(l.wheel.nextTime() - sock.Now())
		}
		l.runSlot()
	}
	close(l.stopped)
	l.due.Store(nothingDue)
	l.runInbox(nothingDue)
	for _, hosted := range l.rooms {
		if hosted.Ended() && !hosted.isHeld() {
			l.closeRoom(hosted, sock.Now())
		} else {
			l.record(hosted, sock.Now())
			l.leave(hosted)
		}
	}
	l.config.UDP.Flush()
	l.config.UDP.Close()
}

func (l *Loop) idle(ctx context.Context, ticks <-chan time.Time) {
	var do func()
	select {
	case do = <-l.inbox:
	case <-ticks:
	case <-ctx.Done():
	}
	l.wheel.restart(sock.Now())
	if do != nil {
		do()
	}
}

func (l *Loop) runSlot() {
	due, began := l.wheel.nextTime(), sock.Now()
	l.runInbox(choresEnd(due))
	l.readDatagrams(due)
	now, rooms := sock.Now(), l.wheel.take()
	lap := now
	for _, hosted := range rooms {
		l.play(hosted, now)
		played := sock.Now()
		hosted.cost, lap = played-lap, played
	}
	// No player sees a frame before the system has it.
	l.config.Journal.Commit()
	lap = sock.Now()
	for _, hosted := range rooms {
		goesOn, sent := l.send(hosted, now), sock.Now()
		if goesOn {
			l.reschedule(hosted, hosted.cost+sent-lap, sent)
		}
		lap = sent
	}
	l.config.UDP.Flush()
	if began-due > behindAfter && len(rooms) > 0 {
		l.warnBehind(began - due)
	}
	if now-l.expired > time.Second {
		l.port.Expire(now)
		l.expired = now
	}
	l.config.Monitor.Slot(due, began, sock.Now(), len(rooms))
}

// post hands a function to the loop, and reports false if that has stopped.
func (l *Loop) post(do func()) bool {
	select {
	case <-l.stopped:
		return false
	default:
	}
	select {
	case l.inbox <- do:
		return true
	case <-l.stopped:
		return false
	}
}

// Rooms counts the loop's rooms.
func (l *Loop) Rooms() int { return int(l.load.Load()) }

// Ask runs a function on the loop and waits for it, if the room is still there.
// The function must not block.
func (l *Loop) Ask(matchID string, do func(*room.Room) *match.Refusal) *match.Refusal {
	answer := make(chan *match.Refusal, 1)
	l.post(func() {
		hosted, refusal := l.find(matchID)
		if refusal == nil {
			refusal = do(hosted.Room)
		}
		answer <- refusal
	})
	select {
	case refusal := <-answer:
		return refusal
	case <-l.finished:
		return match.ErrRoomGone
	}
}

func (l *Loop) find(matchID string) (*hostedRoom, *match.Refusal) {
	switch hosted := l.rooms[matchID]; {
	case hosted == nil:
		return nil, match.ErrRoomGone
	case hosted.frozen:
		return nil, ErrMoving
	default:
		return hosted, nil
	}
}

// join returns nil if it has turned the connection away.
func (l *Loop) join(place auth.Place, conn room.Conn) *room.Link {
	hosted, refusal := l.find(place.Match)
	if refusal != nil {
		l.config.Counters.Refused(refusal.Code)
		room.Refuse(conn, refusal)
		return nil
	}
	return hosted.Join(place.Pass, conn, sock.Now())
}
