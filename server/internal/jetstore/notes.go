package jetstore

import (
	"context"
	"strings"

	"github.com/tickwell/tickwell/server/internal/journal"
)

// retracted starts a message that takes a blame back.
const retracted = "-"

// Notes are what goes with a match from node to node, beside its record.
type Notes struct {
	// Blames counts the nodes that ended in the match's rules.
	Blames int `json:"blames,omitempty"`
	// Taken marks who has its result.
	Taken []journal.Mark `json:"taken,omitempty"`
}

// Blame says whether the end of the node that holds a record is the fault of its match.
// It can be said beforehand, and more than once. It goes in the stream that forgets,
// since it may come after the match is purged.
func (s *Store) Blame(ctx context.Context, record *journal.Record, stands bool) error {
	text := record.Name
	if !stands {
		text = retracted + text
	}
	_, err := s.publish(ctx, s.subject(logStream, "blame", record.Match()), []byte(text))
	return err
}

// NoteTaken says that a receiver has a match's result.
func (s *Store) NoteTaken(ctx context.Context, matchID string, taken journal.Mark) error {
	_, err := s.publish(ctx, s.subject(keptStream, "taken", matchID), []byte(taken))
	return err
}

func (s *Store) notes(ctx context.Context, tail Tail) (notes Notes, err error) {
	blamed := map[string]bool{}
	err = s.read(ctx, s.subject(logStream, "blame", tail.Match), 0, func(read message) {
		if name, back := strings.CutPrefix(string(read.data), retracted); back {
			delete(blamed, name)
		} else {
			blamed[name] = true
		}
	})
	if notes.Blames = len(blamed); err == nil && tail.Ended {
		err = s.read(ctx, s.subject(keptStream, "taken", tail.Match), 0, func(read message) {
			notes.Taken = append(notes.Taken, journal.Mark(read.data))
		})
	}
	return notes, err
}
