package server

import (
	"context"
	"fmt"
	"time"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/record"
	"github.com/tickwell/tickwell/match/replay"
	"github.com/tickwell/tickwell/match/room"
	"github.com/tickwell/tickwell/server/internal/auth"
	"github.com/tickwell/tickwell/server/internal/jetstore"
	"github.com/tickwell/tickwell/server/internal/loop"
)

// firstWriteWithin is how long a new match waits for its setup to be safe. A stalled
// disk or an absent NATS does not keep matches from starting.
const firstWriteWithin = 300 * time.Millisecond

var errServerFull = match.Refuse(match.CodeServerFull, "the server has no room for another match; try again shortly")

// openRoom starts a match on the loop that has the fewest.
func (s *Server) openRoom(config room.Config, key string, note []byte) (auth.Place, *match.Refusal) {
	if s.isFull() {
		return auth.Place{}, errServerFull
	}
	setup := &record.Setup{Header: config.Header, Key: key, Note: note, Opened: time.Now().UnixMilli()}
	hosted := s.newHosted(setup)
	if config.Rules == nil || !config.Rules.Open {
		hosted.record = s.journal.Begin(recordName(hosted.id, record.FirstEpoch), record.Start(setup))
		s.claim(hosted, jetstore.Position{})
	}
	s.matches.add(hosted)
	place := s.place(hosted)
	s.startRoom(hosted, loop.Match{Config: config})
	if hosted.record != nil {
		ctx, cancel := context.WithTimeout(hosted.held, firstWriteWithin)
		defer cancel()
		s.spawn(func() {
			defer cancel()
			s.writeSetup(hosted, config, cancel)
		})
		<-ctx.Done()
	}
	return place, nil
}

func (s *Server) writeSetup(hosted *hostedMatch, config room.Config, stopWaiting func()) {
	hosted.record.Save()
	if s.store != nil && !s.store.Healthy() {
		stopWaiting()
	}
	content := s.keepContent(config.Rules)
	if hosted.claim != nil {
		// It tries again by itself.
		_ = hosted.claim.Append(hosted.held)
	}
	select {
	case <-content:
	case <-hosted.held.Done():
	}
}

func recordName(matchID string, epoch uint32) string { return fmt.Sprintf("%s.%x", matchID, epoch) }

func (s *Server) newHosted(setup *record.Setup) *hostedMatch {
	hosted := &hostedMatch{id: setup.Header.ID, key: setup.Key, game: setup.Header.Game, opened: setup.Opened}
	hosted.held, hosted.letGo = context.WithCancel(s.life)
	return hosted
}

func (s *Server) claim(hosted *hostedMatch, at jetstore.Position) {
	if s.store == nil {
		return
	}
	hosted.claim = s.store.Claim(hosted.record, hosted.game, at, func() {
		if hosted.held.Err() == nil && hosted.is(roomOpen) && !hosted.ended.Load() {
			s.config.Log.Warn("another node has taken a match, since this one seemed dead", "match", hosted.id)
		}
		s.giveUp(hosted)
	})
}

func (s *Server) rooms() (total int) {
	for _, each := range s.loops {
		total += each.Rooms()
	}
	return total
}

func (s *Server) isFull() bool {
	return s.rooms() >= s.config.MaxRooms || s.monitor.Overloaded() || s.journal.Full()
}

// place chooses the loop that has the fewest rooms, among those that keep up if any do.
func (s *Server) place(hosted *hostedMatch) auth.Place {
	watched := s.monitor.Loops()
	for i, each := range s.loops {
		if late, chosenLate := watched[i].Overloaded(), watched[hosted.loop].Overloaded(); late == chosenLate {
			if each.Rooms() < s.loops[hosted.loop].Rooms() {
				hosted.loop = i
			}
		} else if chosenLate {
			hosted.loop = i
		}
	}
	return auth.Place{Node: s.node, Loop: hosted.loop, Match: hosted.id, Version: hosted.game.Version, Content: hosted.game.Content}
}

func (s *Server) startRoom(hosted *hostedMatch, started loop.Match) {
	header := started.Header
	started.Recorder, started.Counters, started.Record = replay.Discard{}, &s.counters, hosted.record
	if hosted.owed.Store(1); hosted.record != nil {
		started.Recorder = hosted.record.Recorder()
		hosted.owed.Add(1)
	}
	if started.Rules == nil || started.Rules.Hides {
		started.SpectatorDelay = max(0, s.config.SpectatorDelay)
	}
	if hosted.claim != nil {
		started.Confirmed = &hosted.showable
	}
	started.Ended = func() { s.beginFinishing(hosted) }
	started.Closed = func(summary *match.Summary) { s.spawn(func() { s.roomClosed(hosted, &header, summary) }) }
	s.loops[hosted.loop].Open(started)
	if !hosted.move(roomArriving, roomOpen) && hosted.is(roomLeaving) {
		// It was fenced meanwhile.
		s.loops[hosted.loop].Leave(hosted.id)
		s.lobby.Forget(hosted.id)
	}
}

func (s *Server) roomClosed(hosted *hostedMatch, header *match.Header, summary *match.Summary) {
	s.forgetRoom(header)
	hosted.enter(roomClosed)
	s.monitor.Ended(header, summary)
	log := s.config.Log.With("match", header.ID, "game", header.Name)
	for _, desync := range summary.Desyncs {
		log.Warn("desync", "report", desync.String(), "replay", s.archive.Path(header.ID))
	}
	if summary.Ending == match.Aborted {
		log.Error("a match was aborted", "reason", summary.Reason, "tick", summary.Tick+1, "failure", summary.Failure)
	}
	log.Debug("match ended", "ending", summary.Ending, "ticks", summary.Tick, "winner", summary.Winner)
	if len(summary.Desyncs) > 0 && hosted.confirmed.Load() {
		// Those of the last ticks came after the end.
		s.keepReplay(hosted)
	}
	s.settle(hosted)
}

// settle forgets a match once nothing more is owed for it.
func (s *Server) settle(hosted *hostedMatch) {
	if hosted.owed.Add(-1) > 0 || hosted.held.Err() != nil {
		return
	}
	if hosted.claim == nil || insist(hosted.held, func() error { return s.store.Purge(hosted.held, hosted.id) }) {
		s.forget(hosted)
		s.trimReplays()
	}
}

// giveUp drops a match that goes on elsewhere, and sends its players to look for it.
func (s *Server) giveUp(hosted *hostedMatch) {
	if hosted.held.Err() != nil {
		return
	}
	if before := roomStage(hosted.stage.Swap(int32(roomLeaving))); before != roomArriving {
		s.loops[hosted.loop].Leave(hosted.id)
		s.lobby.Forget(hosted.id)
	}
	s.forget(hosted)
}

func (s *Server) forget(hosted *hostedMatch) {
	hosted.once.Do(func() {
		hosted.drop()
		s.matches.remove(hosted)
	})
}
