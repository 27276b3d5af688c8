package server

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/tickwell/tickwell/server/internal/jetstore"
	"github.com/tickwell/tickwell/server/internal/peers"
)

// Players must not see an end that would die with its node. While JetStream does not take
// it, another node is given a copy, and is its witness. Both then try to store the same end,
// and the first to do so delivers the result. No heir touches a match that a witness holds.

const (
	// witnessAfter is how long JetStream has to take an end.
	witnessAfter = time.Second
	// witnessAsksFor is how long a witness tries to learn whether the match has changed hands.
	witnessAsksFor = 500 * time.Millisecond
)

var errNoWitness = errors.New("there is no other node")

// testimony is the record of a match that has ended.
type testimony struct {
	Match    string            `json:"match"`
	Name     string            `json:"name"`
	Record   []byte            `json:"record"`
	Position jetstore.Position `json:"position"`
}

// storeEnd reports false if this node let go of the match before JetStream had its end.
func (s *Server) storeEnd(hosted *hostedMatch) bool {
	ctx, cancel := context.WithCancel(hosted.held)
	defer cancel()
	s.spawn(func() {
		if !hosted.showable.Load() && pause(ctx, witnessAfter) && insist(ctx, func() error { return s.findWitness(ctx, hosted) }) {
			hosted.showable.Store(true)
		}
	})
	return insist(ctx, func() error { return hosted.claim.End(ctx) })
}

func (s *Server) findWitness(ctx context.Context, hosted *hostedMatch) error {
	staying := s.stayingNodes()
	if len(staying) == 0 {
		return errNoWitness
	}
	data, err := hosted.record.From(0)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, handOverWithin)
	defer cancel()
	told := testimony{Match: hosted.id, Name: hosted.record.Name, Record: data, Position: hosted.claim.Reached()}
	return s.callNode(ctx, peers.Home(staying, hosted.id).ID, pathWitness, told, &nothing{})
}

func (s *Server) witness(ctx context.Context, told testimony) (nothing, error) {
	// The last answer may have been lost.
	if known := s.matches.find(told.Match); known != nil && known.showable.Load() && known.record.Continues(told.Name) {
		return nothing{}, nil
	}
	found, err := s.prepare(ctx, told.Record)
	if err != nil {
		return nothing{}, err
	}
	// Its players may come here for the outcome.
	found.changed = time.Now()
	name := fmt.Sprintf("%s.%x", told.Name, found.epoch())
	return nothing{}, s.takeOver(found, name, told.Position, func(hosted *hostedMatch) error {
		ctx, cancel := context.WithTimeout(ctx, witnessAsksFor)
		defer cancel()
		hosted.record.Append(found.Bytes)
		if err := hosted.claim.End(ctx); errors.Is(err, jetstore.ErrFenced) {
			return err
		}
		hosted.showable.Store(true)
		return nil
	})
}
