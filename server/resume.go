package server

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"time"

	"github.com/tickwell/tickwell/match/record"
	"github.com/tickwell/tickwell/match/room"
	"github.com/tickwell/tickwell/server/internal/jetstore"
	"github.com/tickwell/tickwell/server/internal/journal"
	"github.com/tickwell/tickwell/server/internal/loop"
	"github.com/tickwell/tickwell/server/internal/watchdog"
	"github.com/tickwell/tickwell/sim"
)

// outcomeKeptFor is how long after its end a match still gets a room when it is taken
// up, for players who have not heard the outcome.
const outcomeKeptFor = 3 * time.Minute

var (
	errHosted = errors.New("this node has that match already")
	errShared = errors.New("its match belongs to a cluster, and this server has no NATS")
)

// resumption is a match that this node takes up: from its own journal, from JetStream,
// or from the hands of another node.
type resumption struct {
	*record.Record
	// changed is when the record last was.
	changed time.Time
	jetstore.Notes
	// Rules are nil if missing says why, and in a relay.
	rules   *sim.Rules
	missing error
}

func (r *resumption) epoch() uint32 { return r.Epochs[len(r.Epochs)-1].ID }

func (r *resumption) recordName() string { return recordName(r.Header.ID, r.epoch()) }

// prepare reads a record, and begins a new epoch in it.
func (s *Server) prepare(ctx context.Context, data []byte) (*resumption, error) {
	recorded, err := record.Parse(data)
	if err != nil {
		return nil, err
	}
	recorded.BeginEpoch(record.FirstEpoch + 1 + rand.Uint32N(math.MaxUint32-record.FirstEpoch))
	prepared := &resumption{Record: recorded}
	prepared.rules, prepared.missing = s.rulesOfMatch(ctx, &recorded.Header)
	return prepared, nil
}

// resumeLeftovers takes up what an earlier process left in the journal.
func (s *Server) resumeLeftovers() {
	if len(s.leftovers) > 0 {
		s.config.Log.Info("taking up the matches in the journal", "matches", len(s.leftovers))
	}
	s.meetNeighbour()
	inParallel(atOnce, s.leftovers, func(leftover *journal.Record) {
		if err := s.resumeLeftover(leftover); err != nil && s.stopping.Err() == nil {
			s.config.Log.Error("cannot take up a record, and leave it where it is", "match", leftover.Match(), "error", err)
		}
	})
	s.leftovers = nil
	s.pruneContent()
}

func (s *Server) resumeLeftover(leftover *journal.Record) error {
	changed := leftover.Changed()
	data, err := leftover.From(0)
	if err != nil {
		return err
	}
	at, ours, err := s.ownerOfLeftover(leftover, data)
	if err != nil {
		return err
	}
	// With no whole setup, the match never gave out a ticket.
	if _, first := record.CutEntry(data[min(len(data), record.StartSize):]); !ours || first == 0 {
		leftover.Remove()
		return nil
	}
	found, err := s.prepare(s.stopping, data)
	if err != nil {
		return err
	}
	found.changed, found.Blames = changed, leftover.Marks(journal.Blamed)
	leftover.Append(found.Bytes[len(data):])
	hosted := s.newHosted(&found.Setup)
	hosted.record = leftover
	s.claim(hosted, at)
	if !s.matches.add(hosted) {
		return errHosted
	}
	if hosted.claim != nil {
		// It tries again by itself.
		_ = hosted.claim.Append(hosted.held)
	}
	s.takeUp(hosted, found)
	return nil
}

// ownerOfLeftover leaves to the cluster whatever has reached it, unless only this copy has
// the end and no other node has taken the match since.
func (s *Server) ownerOfLeftover(leftover *journal.Record, data []byte) (at jetstore.Position, ours bool, err error) {
	shared := leftover.Marks(journal.Shared) > 0
	if s.store == nil && shared {
		return at, false, errShared
	} else if s.store == nil {
		return at, true, nil
	}
	var tail jetstore.Tail
	insist(s.stopping, func() error {
		tail, err = s.store.Tail(s.stopping, leftover.Match())
		return err
	})
	if leftover.Continues(tail.Name) && !tail.Ended && tail.Size <= int64(len(data)) {
		if recorded, damage := record.Parse(data); damage == nil && recorded.Summary != nil {
			return jetstore.Position{Sequence: tail.Sequence, Size: tail.Offset}, true, err
		}
	}
	return jetstore.Position{Sequence: tail.Sequence}, !tail.Stored() && (tail.Sequence > 0 || !shared), err
}

// takeOver takes up another node's match. Fence puts it in the new record, and keeps the
// other node from ever ending it otherwise.
func (s *Server) takeOver(found *resumption, name string, at jetstore.Position, fence func(*hostedMatch) error) error {
	hosted := s.newHosted(&found.Setup)
	hosted.record = s.journal.Begin(name, nil)
	s.claim(hosted, at)
	if !s.matches.add(hosted) {
		hosted.once.Do(hosted.drop)
		return errHosted
	}
	if err := fence(hosted); err != nil {
		s.forget(hosted)
		signal(s.changed)
		return err
	}
	for _, taken := range found.Taken {
		s.mark(hosted.record, taken)
	}
	s.takeUp(hosted, found)
	return nil
}

// appendFirst is a cluster's fence. If it fails and yet arrives, the match is found as an
// orphan of this node.
func appendFirst(ctx context.Context, hosted *hostedMatch, found *resumption) error {
	hosted.record.Append(found.Bytes)
	return hosted.claim.Append(ctx)
}

// takeUp opens a room for a match, or ends it if it cannot go on.
func (s *Server) takeUp(hosted *hostedMatch, found *resumption) {
	size, endedBefore := len(found.Bytes), found.Summary != nil
	// It is saved first, so that a crash in its rules can be blamed on it.
	hosted.record.Save()
	s.keepContent(found.rules)
	var rebuilt *room.Rebuilt
	var err error
	if !endedBefore || time.Since(found.changed) < outcomeKeptFor {
		rebuilt, err = s.rebuild(found)
	}
	if err != nil && !endedBefore {
		s.config.Log.Error("cannot resume a match", "match", hosted.id, "error", err)
		// Players can read the reason in the replay, and a panic's value may hold anything.
		if errors.Is(err, room.ErrPanicked) {
			err = room.ErrPanicked
		}
		found.Abort("it could not be resumed: " + err.Error())
		hosted.record.Append(found.Bytes[size:])
		hosted.record.Save()
		found.rules = nil
		rebuilt, _ = room.Rebuild(found.Record, nil, func() {})
	}
	if rebuilt == nil || s.lobby.Restore(s.place(hosted), &found.Header, found.Roster(), found.Note) != nil {
		s.finishWithNoRoom(hosted, found)
		return
	}
	s.startRoom(hosted, loop.Match{Config: room.Config{Header: found.Header, Rules: found.rules}, From: rebuilt})
}

func (s *Server) finishWithNoRoom(hosted *hostedMatch, found *resumption) {
	size := len(found.Bytes)
	found.Abort("it could not be resumed: another version of the server opened it")
	hosted.record.Append(found.Bytes[size:])
	hosted.owed.Store(1)
	hosted.enter(roomClosed)
	s.beginFinishing(hosted)
}

func (s *Server) rebuild(found *resumption) (rebuilt *room.Rebuilt, err error) {
	if found.Blames >= maxBlames {
		return nil, errSetAside
	} else if found.missing != nil {
		return nil, found.missing
	}
	post := <-s.rebuilders
	defer func() { s.rebuilders <- post }()
	post.Run(watchdog.TagOf(found.Header.ID), func() { rebuilt, err = room.Rebuild(found.Record, found.rules, post.Progress) })
	return rebuilt, err
}
