package server

import (
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/server/internal/jetstore"
	"github.com/tickwell/tickwell/server/internal/journal"
)

// roomStage is what has become of a match's room on this node.
type roomStage int32

const (
	roomArriving roomStage = iota
	roomOpen
	roomLeaving
	roomClosed
)

// hostedMatch is a match from when this node takes it on until its room has closed and
// its result is delivered, or another node has it.
type hostedMatch struct {
	id, key string
	game    match.Game
	opened  int64
	// loop is set before the stage is roomOpen.
	loop int
	// record is nil for an open room, and claim also outside a cluster.
	record *journal.Record
	claim  *jetstore.Claim
	// held ends when the node lets go of the match.
	held  context.Context
	letGo context.CancelFunc
	once  sync.Once

	stage atomic.Int32
	// A match has ended, is showable once that would outlive this node, is confirmed once
	// no other node can end it otherwise, and is tried once its result has been offered.
	ended, showable, confirmed, tried atomic.Bool
	// owed counts what must happen before it is forgotten: the closing, the result, and
	// a replay that the disk has refused.
	owed atomic.Int32
	// archiving keeps an older replay from replacing a newer.
	archiving sync.Mutex
	// nextOffer belongs to the drain.
	nextOffer time.Time
}

func (h *hostedMatch) is(stage roomStage) bool { return roomStage(h.stage.Load()) == stage }
func (h *hostedMatch) enter(stage roomStage)   { h.stage.Store(int32(stage)) }

func (h *hostedMatch) move(from, to roomStage) bool {
	return h.stage.CompareAndSwap(int32(from), int32(to))
}

func (h *hostedMatch) isFinishing() bool {
	return h.ended.Load() && (!h.tried.Load() || h.owed.Load() == 0)
}

func (h *hostedMatch) drop() {
	h.letGo()
	if h.claim != nil {
		h.claim.Drop()
	}
	if h.record != nil {
		h.record.Remove()
	}
}

// registry is this node's matches.
type registry struct {
	mutex sync.Mutex
	byID  map[string]*hostedMatch
	byKey map[string][]*hostedMatch
}

// add reports false if the node has that match already.
func (r *registry) add(added *hostedMatch) bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.byID == nil {
		r.byID, r.byKey = map[string]*hostedMatch{}, map[string][]*hostedMatch{}
	}
	if r.byID[added.id] != nil {
		return false
	}
	if r.byID[added.id] = added; added.key != "" {
		r.byKey[added.key] = append(r.byKey[added.key], added)
	}
	return true
}

func (r *registry) remove(removed *hostedMatch) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	delete(r.byID, removed.id)
	r.byKey[removed.key] = slices.DeleteFunc(r.byKey[removed.key], func(other *hostedMatch) bool { return other == removed })
	if len(r.byKey[removed.key]) == 0 {
		delete(r.byKey, removed.key)
	}
}

// find returns nil for a match that is not here.
func (r *registry) find(matchID string) *hostedMatch {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.byID[matchID]
}

func (r *registry) has(matchID string) bool { return r.find(matchID) != nil }

func (r *registry) all() []*hostedMatch {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return slices.Collect(maps.Values(r.byID))
}

// keyedRoom is a running room that was opened with some key.
type keyedRoom struct {
	ID     string `json:"id"`
	Opened int64  `json:"opened"`
}

func (r *registry) withKey(key string) (rooms []keyedRoom) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, hosted := range r.byKey[key] {
		if !hosted.is(roomClosed) && !hosted.ended.Load() {
			rooms = append(rooms, keyedRoom{ID: hosted.id, Opened: hosted.opened})
		}
	}
	return rooms
}
