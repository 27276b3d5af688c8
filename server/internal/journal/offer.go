package journal

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
)

// A match moves between two journals on one machine by a token, which is an empty file
// of the giver's. The taker renames it, or the giver deletes it, and the file system lets
// only one of them succeed. Each notes the token before that, so after a crash either can
// tell whose the match is without asking the other.

const (
	tokenExtension = ".offer"
	takenExtension = ".taken"
)

var errNotSaved = errors.New("the disk did not take the record")

// Offer returns a token with which another journal can Accept the match.
func (r *Record) Offer() (token string, err error) {
	if token, err = filepath.Abs(r.path + "." + rand.Text() + tokenExtension); err == nil {
		err = r.writeMark(offered, []byte(token))
	}
	if err != nil {
		return "", err
	}
	return token, os.WriteFile(token, nil, 0o600)
}

// Accept fills an empty record with a match that was offered. If it succeeds, the match
// is this journal's for good.
func (r *Record) Accept(token string, data []byte) error {
	if err := r.writeMark(accepted, []byte(token)); err != nil {
		return err
	}
	if r.Append(data); !r.Save() {
		return errNotSaved
	}
	if err := os.Rename(token, token+takenExtension); err != nil {
		return err
	}
	r.Unmark(accepted)
	return nil
}

// Withdraw makes the last offer void, unless it was taken.
func (r *Record) Withdraw() (taken bool) { return r.journal.settle(r.readMark(offered)) }

// Relinquish is Remove for a match whose taker has said that Accept succeeded, and so
// needs the token no more.
func (r *Record) Relinquish(token string) {
	r.Remove()
	r.journal.remove(token + takenExtension)
}

// settle ends an offer for good, one way or the other.
func (j *Journal) settle(token string) (taken bool) {
	if token == "" {
		return false
	}
	j.remove(token)
	_, err := os.Stat(token + takenExtension)
	return err == nil
}

// isOurs settles a hand-over that a crash cut short.
func (r *Record) isOurs() bool {
	if token := r.readMark(accepted); token != "" {
		if !r.journal.settle(token) {
			return false
		}
		r.Unmark(accepted)
	}
	return !r.Withdraw()
}
