// Package gate bounds what connections can cost a server before they have a seat: its
// memory, its descriptors, and the processor time that its rooms need.
package gate

import (
	"container/list"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
)

const (
	// maxWeight bounds the connections that wait on their clients. Each weighs emptyWeight
	// and what it has sent, and takes about three times that in memory.
	maxWeight   = 96 << 20
	emptyWeight = 8 << 10
	// maxUnseated is above the players who may be waiting in queues and private rooms.
	maxUnseated = 120_000
	// A request gives way to late rooms for longestYield, and then goes on regardless.
	longestYield = 200 * time.Millisecond
	lookEvery    = 2 * time.Millisecond
	warnEvery    = 10 * time.Second
)

// Config describes a gate.
type Config struct {
	// Descriptors returns how many TCP connections there may be now.
	Descriptors func() int
	// Late reports whether rooms are waiting for the processor.
	Late func() bool
	Log  *slog.Logger
}

// Gate is safe for concurrent use.
type Gate struct {
	// Evicted counts the connections that were closed to make room, and Refused those
	// for which none could be made.
	Evicted, Refused atomic.Uint64

	config              Config
	evictions, refusals rate.Sometimes
	firstInLine         chan struct{}

	mutex sync.Mutex
	// waiting holds each *Conn that waits on its client, the longest-waiting first.
	waiting                list.List
	weight, open, unseated int
}

// New returns a gate with no connections.
func New(config Config) *Gate {
	gate := &Gate{config: config, firstInLine: make(chan struct{}, 1)}
	gate.evictions.Interval, gate.refusals.Interval = warnEvery, warnEvery
	return gate
}

// Open counts the TCP connections.
func (g *Gate) Open() int {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	return g.open
}

// yield keeps a crowd of requests from filling the scheduler's queue ahead of the loops. Only
// the first in line keeps looking, or the looking would take what it is meant to spare.
func (g *Gate) yield() {
	if !g.config.Late() {
		return
	}
	expired := time.After(longestYield)
	select {
	case g.firstInLine <- struct{}{}:
		defer func() { <-g.firstInLine }()
	case <-expired:
		return
	}
	for g.config.Late() {
		select {
		case <-time.After(lookEvery):
		case <-expired:
			return
		}
	}
}

// admit reports whether there is room for a connection, which it makes if it can.
func (g *Gate) admit(conn *Conn) bool {
	descriptors := g.config.Descriptors()
	g.makeRoom("descriptors", func() bool { return g.open >= descriptors || g.unseated >= maxUnseated })
	g.mutex.Lock()
	admitted := g.open < descriptors && g.unseated < maxUnseated
	if admitted {
		g.open++
		g.unseated++
	}
	g.mutex.Unlock()
	if !admitted {
		g.refuse("the server holds all the connections that it can, and refuses more; raise its limit of open files, or add nodes", "descriptors", descriptors)
		return false
	}
	conn.wait()
	return true
}

func (g *Gate) refuse(why string, details ...any) {
	refused := g.Refused.Add(1)
	g.refusals.Do(func() { g.config.Log.Error(why, append(details, "refused", refused)...) })
}

func (g *Gate) shedWeight() { g.makeRoom("memory", func() bool { return g.weight > maxWeight }) }

// makeRoom closes those who have kept the server waiting longest. An honest client does
// so for a round trip, and a crowd that only waits cannot keep it out.
func (g *Gate) makeRoom(lacking string, full func() bool) {
	for oldest := g.takeOldest(full); oldest != nil; oldest = g.takeOldest(full) {
		_ = oldest.Bridge.Close()
		evicted := g.Evicted.Add(1)
		g.evictions.Do(func() {
			g.config.Log.Warn("too many connections are idle or slow, so the oldest are being closed",
				"short_of", lacking, "address", oldest.RemoteAddr(), "closed", evicted)
		})
	}
}

func (g *Gate) takeOldest(full func() bool) *Conn {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.waiting.Len() == 0 || !full() {
		return nil
	}
	oldest := g.waiting.Front().Value.(*Conn)
	oldest.forget()
	return oldest
}
