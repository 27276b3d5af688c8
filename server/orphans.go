package server

import (
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/tickwell/tickwell/server/internal/jetstore"
	"github.com/tickwell/tickwell/server/internal/peers"
)

const (
	// sweepEvery finds the rare orphan that no node's death announced.
	sweepEvery = 20 * time.Second
	// heirsTurn is how long an orphan is left to the node that it falls to, before any
	// that has its rules takes it.
	heirsTurn = 3 * time.Second
	// abortAfterDeaths, times Cluster.DeadAfter, is how long an orphan waits for a node
	// with its rules: a minute by default.
	abortAfterDeaths = 50
	// reservationLife is longer than any match.
	reservationLife = 24 * time.Hour
)

// orphanage is one node's search for the matches that are in JetStream and on no node.
type orphanage struct {
	*Server
	mutex sync.Mutex
	// since is when each was first found.
	since map[string]time.Time
	// unsettled is set if a sweep has left any, or could not tell.
	unsettled bool
}

func (s *Server) tendOrphans() {
	// Until then, a node that this one has not heard may well be alive.
	if !pause(s.stopping, s.config.Cluster.DeadAfter) {
		return
	}
	tended := &orphanage{Server: s, since: map[string]time.Time{}}
	for !s.Draining() {
		tended.unsettled = false
		tended.note(tended.sweep())
		wait := sweepEvery
		if tended.unsettled {
			wait = retryAfter
		}
		select {
		case <-time.After(wait):
		case <-s.changed:
		case <-s.stopping.Done():
			return
		}
	}
}

// note reports whether there was an error, and if so has the next sweep come soon.
func (o *orphanage) note(err error) bool {
	if err != nil {
		o.config.Log.Debug("an orphan is left for later", "error", err)
		o.mutex.Lock()
		defer o.mutex.Unlock()
		o.unsettled = true
	}
	return err != nil
}

var errNotYet = errors.New("it falls to another node, or none has its rules")

func (o *orphanage) sweep() error {
	stored, err := o.store.Matches(o.stopping)
	if err != nil {
		return err
	}
	maps.DeleteFunc(stored, func(matchID string, _ int) bool { return o.matches.has(matchID) })
	if len(stored) > 0 {
		elsewhere := o.matchesOfOthers()
		maps.DeleteFunc(stored, func(matchID string, _ int) bool { return elsewhere[matchID] })
	}
	maps.DeleteFunc(o.since, func(matchID string, _ time.Time) bool { return stored[matchID] == 0 })
	inherited := o.findInherited(slices.Collect(maps.Keys(stored)))
	inParallel(atOnce, slices.Collect(maps.Keys(inherited)), func(node string) {
		orphans, err := o.store.Recover(o.stopping, node, inherited[node])
		if !o.note(err) {
			o.config.Log.Info("taking up the matches of a node that has gone", "node", node, "matches", len(orphans))
		}
		inParallel(atOnce, orphans, func(orphan jetstore.Orphan) { o.note(o.adopt(orphan)) })
	})
	return nil
}

// findInherited returns the orphans that are this node's to take, by their last node.
func (o *orphanage) findInherited(matchIDs []string) map[string][]jetstore.Tail {
	inherited, members := map[string][]jetstore.Tail{}, o.mesh.All()
	inParallel(atOnce, matchIDs, func(matchID string) {
		tail, err := o.store.Tail(o.stopping, matchID)
		switch {
		case o.note(err) || tail.Sequence == 0 || o.mesh.Knows(tail.Node) || o.matches.has(matchID):
		case !tail.Stored() && time.Since(tail.Time) > reservationLife:
			o.note(o.store.Purge(o.stopping, matchID))
		case !tail.Stored():
		case o.inherits(tail, members):
			o.mutex.Lock()
			defer o.mutex.Unlock()
			inherited[tail.Node] = append(inherited[tail.Node], tail)
		default:
			o.note(errNotYet)
		}
	})
	return inherited
}

func (o *orphanage) waited(matchID string) time.Duration {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if o.since[matchID].IsZero() {
		o.since[matchID] = time.Now()
	}
	return time.Since(o.since[matchID])
}

func (o *orphanage) isHopeless(matchID string) bool {
	return o.waited(matchID) > abortAfterDeaths*o.config.Cluster.DeadAfter
}

func (o *orphanage) inherits(tail jetstore.Tail, members []peers.Member) bool {
	heirs := ableToRun(members, tail.Game)
	if len(heirs) == 0 {
		return tail.Ended || o.isHopeless(tail.Match)
	}
	// No other node touches what this one seems to hold.
	if o.waited(tail.Match) > heirsTurn || tail.Node == o.node {
		return members[0].Fit(tail.Game) >= peers.SameRules
	}
	if roomy := slices.DeleteFunc(slices.Clone(heirs), func(heir peers.Member) bool { return heir.Full }); len(roomy) > 0 {
		heirs = roomy
	}
	return peers.Home(heirs, tail.Match).ID == o.node
}

func (o *orphanage) adopt(orphan jetstore.Orphan) error {
	if orphan.Err != nil {
		return orphan.Err
	}
	found, err := o.prepare(o.stopping, orphan.Record)
	if err != nil {
		o.config.Log.Error("cannot read a record in JetStream, and leave it there", "match", orphan.Match, "error", err)
		return nil
	}
	if found.missing != nil && found.Summary == nil && !o.isHopeless(orphan.Match) {
		return found.missing
	}
	found.changed, found.Notes = orphan.Time, orphan.Notes
	return o.takeOver(found, found.recordName(), orphan.Position, func(hosted *hostedMatch) error { return appendFirst(o.stopping, hosted, found) })
}
