package loop

import (
	"math"
	"time"

	"github.com/tickwell/tickwell/internal/sock"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/seal"
)

const (
	// Chores are what newcomers ask of a loop: its inbox, and hellos. They may go on until
	// choresFor into a slot, and in a slot that is late for leastChores.
	choresFor   = 4 * time.Millisecond
	leastChores = 500 * time.Microsecond
	// maxDatagramsPerSlot keeps a flood from starving the rooms. It is several
	// times what a full core's players send.
	maxDatagramsPerSlot = 8192

	// A loop is Late beyond lateAfter, and warns beyond behindAfter.
	lateAfter   = 10 * time.Millisecond
	behindAfter = 250 * time.Millisecond
	// slowAfter turns in a row that outlast their length are no hiccup of the machine.
	slowAfter = 5
	warnEvery = 10 * time.Second

	// nothingDue is when the next slot of a loop with no rooms is.
	nothingDue = math.MaxInt64
)

// Late reports whether the loop's rooms are waiting for the processor.
func (l *Loop) Late() bool { return sock.Now()-time.Duration(l.due.Load()) > lateAfter }

func choresEnd(due time.Duration) time.Duration { return max(due+choresFor, sock.Now()+leastChores) }

func (l *Loop) runInbox(until time.Duration) {
	for range len(l.inbox) {
		if (<-l.inbox)(); sock.Now() > until {
			return
		}
	}
}

// readDatagrams drops the hellos that it has no time for. Anybody can send one, and it costs
// many times a packet to check. Their senders ask again, or take a WebSocket.
func (l *Loop) readDatagrams(due time.Duration) {
	forHellos := choresEnd(due) - sock.Now()
	for range maxDatagramsPerSlot {
		switch datagram := l.config.UDP.Next(); {
		case datagram == nil:
			return
		case !seal.IsHello(datagram.Data):
			l.port.Receive(datagram.Data, datagram.From, datagram.Arrived)
		case forHellos > 0:
			began := sock.Now()
			l.port.Receive(datagram.Data, datagram.From, datagram.Arrived)
			forHellos -= sock.Now() - began
		default:
			l.config.Counters.Add(match.TooFrequent, 1)
		}
	}
}

// reschedule takes what a room's turns have cost. A costly room makes up for lost time a turn
// at once, each after all that others are owed by now. So it alone falls behind, and the others
// wait for one of its turns at most.
func (l *Loop) reschedule(hosted *hostedRoom, cost, now time.Duration) {
	length, next := hosted.Header.TurnLength(), hosted.NextTurn()
	if hosted.turns > 0 {
		cost /= time.Duration(hosted.turns)
		hosted.costly = cost > length/2
		hosted.SetUnhurried(hosted.costly)
		l.noteSlow(hosted, cost, length)
	}
	if hosted.costly {
		next = max(next, now)
	}
	l.wheel.schedule(hosted, next)
}

func (l *Loop) noteSlow(hosted *hostedRoom, cost, length time.Duration) {
	if hosted.slowTurns++; cost <= length {
		hosted.slowTurns = 0
	}
	if hosted.slowTurns >= slowAfter {
		l.config.Counters.Add(match.SlowTurns, 1)
		l.slowWarnings.Do(func() {
			l.config.Log.Warn("a match's turns take longer than they last, so it runs slow and the other rooms of its loop wait for each",
				"match", hosted.Header.ID, "game", hosted.Header.Name, "turn", length.Round(time.Microsecond), "took", cost.Round(time.Microsecond))
		})
	}
}

func (l *Loop) warnBehind(by time.Duration) {
	l.lateWarnings.Do(func() {
		l.config.Log.Warn("a loop is behind, so its rooms run late", "by", by.Round(time.Millisecond), "rooms", len(l.rooms))
	})
}
