package jetstore

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tickwell/tickwell/server/internal/journal"
)

var errBehind = errors.New("a replica is behind, or the match has changed hands")

// Tail is the last that was written of a match.
type Tail struct {
	Match string
	Label
	// Sequence is 0 if JetStream does not have the match.
	Sequence uint64
	Time     time.Time
}

// Stored reports whether the match has a record there, and not just a reservation.
func (t Tail) Stored() bool { return t.Name != "" }

// Tail looks a match up.
func (s *Store) Tail(ctx context.Context, matchID string) (Tail, error) {
	last, err := s.last(ctx, s.subject(keptStream, "match", matchID))
	tail := Tail{Match: matchID, Sequence: last.sequence, Time: last.time}
	if err == nil && last.sequence > 0 {
		tail.Label, _, err = decodePart(last.data)
	}
	return tail, err
}

// Matches has a key for every match that is running or whose result is undelivered.
func (s *Store) Matches(ctx context.Context) (map[string]int, error) { return s.count(ctx, "match") }

// Orphan is a match whose node has gone.
type Orphan struct {
	Tail
	// Record is all that is known of it, and JetStream has that up to Position.
	Record   []byte
	Position Position
	Notes
	Err error
}

// Recover reads the records of one node's matches, with what its log adds to them.
func (s *Store) Recover(ctx context.Context, node string, tails []Tail) ([]Orphan, error) {
	orphans, gathered := make([]Orphan, len(tails)), journal.Gathered{}
	var reading errgroup.Group
	reading.SetLimit(appendsAtOnce)
	var from uint64
	for _, tail := range tails {
		if !tail.Ended {
			if len(gathered) == 0 || tail.Log < from {
				from = tail.Log
			}
			gathered[tail.Name] = nil
		}
	}
	if len(gathered) > 0 {
		reading.Go(func() error {
			return s.read(ctx, s.subject(logStream, node), from+1, func(read message) { gathered.Add(read.data) })
		})
	}
	for i, tail := range tails {
		reading.Go(func() error {
			found, err := s.readWhole(ctx, s.subject(keptStream, "match", tail.Match))
			if err == nil && found.sequence != tail.Sequence {
				err = errBehind
			}
			orphans[i] = Orphan{Tail: tail, Record: found.data, Err: err}
			if err == nil {
				orphans[i].Notes, orphans[i].Err = s.notes(ctx, tail)
			}
			return nil
		})
	}
	if err := reading.Wait(); err != nil {
		return nil, err
	}
	for i := range orphans {
		orphan := &orphans[i]
		extended, kept := gathered.Extend(orphan.Name, orphan.Record)
		orphan.Record, orphan.Position = extended, Position{Sequence: orphan.Sequence, Size: int64(kept)}
	}
	return orphans, nil
}
