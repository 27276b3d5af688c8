// Package lobby gathers players who ask for the same game into matches.
package lobby

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/server/internal/auth"
	"github.com/tickwell/tickwell/sim"
)

// maxWaiting bounds the players in all queues, each of whom holds a connection.
const maxWaiting = 50_000

var errClosed = match.Refuse(match.CodeUnreachable, "the server is stopping")

// Key is what players must agree on to meet.
type Key struct {
	match.Game
	Mode match.Mode
}

// Entry is one player's request.
type Entry struct {
	Key
	// Teams is the same for all entries with one key.
	Teams  []int
	Player auth.Player
	Data   []byte
}

// Opener starts a room, and returns the place of its first seat.
type Opener func(key Key, players []sim.Player) (auth.Place, *match.Refusal)

// Lobby is safe for concurrent use.
type Lobby struct {
	fillAfter time.Duration
	open      Opener

	mutex   sync.Mutex
	closed  bool
	queues  map[Key]*queue
	waiting map[string]*waiter
	// seats holds each player's last place, and matches each room that is open.
	seats   map[string]Seat
	matches map[string]*openMatch
}

type queue struct {
	waiters []*waiter
	timer   *time.Timer
}

type waiter struct {
	Entry
	since time.Time
	// requests counts the calls that wait on done, after which the rest is set.
	requests int
	done     chan struct{}
	place    auth.Place
	refusal  *match.Refusal
}

// New returns a lobby in which nobody waits longer than fillAfter: the match then
// starts with its other seats empty.
func New(fillAfter time.Duration, open Opener) *Lobby {
	return &Lobby{
		fillAfter: fillAfter, open: open,
		queues: map[Key]*queue{}, waiting: map[string]*waiter{}, seats: map[string]Seat{}, matches: map[string]*openMatch{},
	}
}

// Wait returns the player's place once there is a match. A player is in one
// queue at most: asking again shares the first request's answer, and asking for
// something else replaces it.
func (l *Lobby) Wait(ctx context.Context, entry Entry) (auth.Place, *match.Refusal) {
	waiter, refusal := l.enter(entry)
	if refusal != nil {
		return auth.Place{}, refusal
	}
	select {
	case <-waiter.done:
	case <-ctx.Done():
		l.mutex.Lock()
		defer l.mutex.Unlock()
		if waiter.requests--; waiter.requests == 0 && l.waiting[entry.Player.ID] == waiter {
			l.withdraw(waiter, nil)
		}
		return auth.Place{}, match.Refuse(match.CodeUnreachable, "the search was cancelled")
	}
	return waiter.place, waiter.refusal
}

func (l *Lobby) enter(entry Entry) (*waiter, *match.Refusal) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.closed {
		return nil, errClosed
	}
	if earlier := l.waiting[entry.Player.ID]; earlier != nil && earlier.Key == entry.Key {
		earlier.requests++
		return earlier, nil
	} else if earlier != nil {
		l.withdraw(earlier, match.Refuse(match.CodeReplaced, "the player has since asked for another match"))
	}
	if len(l.waiting) >= maxWaiting {
		return nil, match.Refuse(match.CodeServerFull, "too many players are waiting; try again shortly")
	}
	entered := &waiter{Entry: entry, since: time.Now(), requests: 1, done: make(chan struct{})}
	line := l.queues[entry.Key]
	if line == nil {
		line = &queue{timer: time.AfterFunc(l.fillAfter, func() { l.fill(entry.Key) })}
		l.queues[entry.Key] = line
	}
	line.waiters, l.waiting[entry.Player.ID] = append(line.waiters, entered), entered
	if len(line.waiters) == len(sim.EmptySeats(entry.Teams)) {
		l.start(entry.Key)
	}
	return entered, nil
}

func (l *Lobby) withdraw(leaving *waiter, refusal *match.Refusal) {
	line := l.queues[leaving.Key]
	line.waiters = slices.DeleteFunc(line.waiters, func(other *waiter) bool { return other == leaving })
	if len(line.waiters) == 0 {
		line.timer.Stop()
		delete(l.queues, leaving.Key)
	}
	l.answer(leaving, auth.Place{}, refusal)
}

func (l *Lobby) answer(answered *waiter, place auth.Place, refusal *match.Refusal) {
	delete(l.waiting, answered.Player.ID)
	answered.place, answered.refusal = place, refusal
	close(answered.done)
}

// fill starts a queue's match if its first player has waited long enough.
func (l *Lobby) fill(key Key) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	line := l.queues[key]
	if line == nil {
		return
	}
	if left := l.fillAfter - time.Since(line.waiters[0].since); left > 0 {
		line.timer.Reset(left)
		return
	}
	l.start(key)
}

func (l *Lobby) start(key Key) {
	line := l.queues[key]
	line.timer.Stop()
	delete(l.queues, key)
	teams := line.waiters[0].Teams
	players, order := sim.EmptySeats(teams), seatingOrder(teams)
	for i, seated := range line.waiters {
		player := &players[order[i]]
		player.ID, player.Name, player.Data = seated.Player.ID, seated.Player.Name, seated.Data
	}
	place, refusal := l.open(key, players)
	if refusal == nil {
		l.matches[place.Match] = &openMatch{Seat: Seat{Key: key, Place: place}}
	}
	for i, seated := range line.waiters {
		place.Seat = order[i]
		l.seat(seated.Player.ID, place)
		l.answer(seated, place, refusal)
	}
}

// seatingOrder goes round the teams, so that few players are spread over them.
func seatingOrder(teams []int) (order []sim.Seat) {
	for rank := range slices.Max(teams) {
		first := 0
		for _, size := range teams {
			if rank < size {
				order = append(order, sim.Seat(first+rank))
			}
			first += size
		}
	}
	return order
}

// Close turns away everyone who waits or comes later.
func (l *Lobby) Close() {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.closed = true
	for _, waiter := range l.waiting {
		l.withdraw(waiter, errClosed)
	}
}
