package server

import (
	"context"
	"errors"
	"time"

	"github.com/tickwell/tickwell/server/internal/jetstore"
	"github.com/tickwell/tickwell/server/internal/journal"
	"github.com/tickwell/tickwell/server/internal/peers"
)

const (
	// handOverWithin is the longest that a match stands still for a hand-over that fails.
	handOverWithin = 3 * time.Second
	// offerEvery spaces those pauses.
	offerEvery = 10 * time.Second
	// Each loop hands over one match at a time, and rests in between. If all their players
	// came back at once, each match would stand still until the last had been served.
	handOverRest = 20 * time.Millisecond
)

var errDraining = errors.New("it is draining too")

// offer is a match that one node hands to another.
type offer struct {
	Record []byte `json:"record"`
	// Position is where the taker's claim goes on from, in a cluster.
	Position jetstore.Position `json:"position"`
	// Token is the fence between servers that stand side by side.
	Token string `json:"token,omitempty"`
	jetstore.Notes
}

// handOver gives a running match to the emptiest node that has its rules, if there is one.
func (s *Server) handOver(ctx context.Context, hosted *hostedMatch) {
	if len(ableToRun(s.mesh.Others(), hosted.game)) == 0 || ctx.Err() != nil || !hosted.is(roomOpen) || hosted.ended.Load() || time.Now().Before(hosted.nextOffer) {
		return
	}
	if hosted.record == nil {
		// An open room's players enter another by themselves.
		s.giveUp(hosted)
		return
	}
	heir, placed := s.mesh.Place(func(members []peers.Member) []peers.Member { return ableToRun(members, hosted.game) })
	defer placed()
	// This append shows that JetStream works before the match is stopped for it.
	if heir.ID == "" || heir.Full || (hosted.claim != nil && hosted.claim.Append(ctx) != nil) || !hosted.move(roomOpen, roomLeaving) {
		return
	}
	owner := s.loops[hosted.loop]
	if owner.Freeze(hosted.id) {
		err := s.offerTo(heir.ID, hosted)
		if err == nil {
			pause(ctx, handOverRest)
			return
		}
		s.config.Log.Warn("a node did not take a match, which goes on here", "match", hosted.id, "node", heir.ID, "error", err)
		hosted.nextOffer = time.Now().Add(offerEvery)
		owner.Thaw(hosted.id)
	}
	hosted.move(roomLeaving, roomOpen)
}

// offerTo lets go of the match if it succeeds.
func (s *Server) offerTo(node string, hosted *hostedMatch) (err error) {
	ctx, cancel := context.WithTimeout(hosted.held, handOverWithin)
	defer cancel()
	offered := offer{Notes: jetstore.Notes{Blames: hosted.record.Marks(journal.Blamed), Taken: s.takersOf(hosted)}}
	if hosted.claim != nil {
		offered.Position, err = hosted.claim.Offer(ctx)
	} else {
		offered.Token, err = hosted.record.Offer()
	}
	if err == nil {
		offered.Record, err = hosted.record.From(0)
	}
	if err == nil {
		err = s.callNode(ctx, node, pathHandOver, offered, &nothing{})
	}
	if err != nil && !s.withdraw(hosted) {
		return err
	}
	if s.giveUp(hosted); err == nil && hosted.claim == nil {
		hosted.record.Relinquish(offered.Token)
	}
	return nil
}

// withdraw makes an offer void, unless only its answer was lost.
func (s *Server) withdraw(hosted *hostedMatch) (taken bool) {
	if hosted.claim == nil {
		return hosted.record.Withdraw()
	}
	return errors.Is(hosted.claim.Append(s.life), jetstore.ErrFenced)
}

// handOverResult has a server beside this one deliver what this one could not.
func (s *Server) handOverResult(hosted *hostedMatch) {
	staying := s.stayingNodes()
	if len(staying) == 0 || !hosted.ended.Load() {
		return
	}
	if err := s.offerTo(peers.Emptiest(staying).ID, hosted); err != nil && hosted.held.Err() == nil {
		s.config.Log.Error("a result stays in this data folder until a server is started on it", "match", hosted.id, "error", err)
	}
}

func (s *Server) takeFromPeer(ctx context.Context, offered offer) (nothing, error) {
	if s.Draining() || s.stopping.Err() != nil {
		return nothing{}, errDraining
	}
	found, err := s.prepare(ctx, offered.Record)
	if err != nil {
		return nothing{}, err
	}
	if found.missing != nil && found.Summary == nil {
		return nothing{}, found.missing
	}
	found.Notes = offered.Notes
	return nothing{}, s.takeOver(found, found.recordName(), offered.Position, func(hosted *hostedMatch) error {
		if hosted.claim == nil {
			return hosted.record.Accept(offered.Token, found.Bytes)
		}
		return appendFirst(ctx, hosted, found)
	})
}
