package server

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tickwell/tickwell/match/record"
	"github.com/tickwell/tickwell/server/internal/journal"
	"github.com/tickwell/tickwell/server/internal/results"
)

// saveEndEvery spaces the attempts to write a match's end to a full disk.
const saveEndEvery = time.Second

// beginFinishing does not block.
func (s *Server) beginFinishing(hosted *hostedMatch) {
	hosted.ended.Store(true)
	s.undelivered.Add(1)
	counted := context.AfterFunc(hosted.held, func() { s.undelivered.Add(-1) })
	s.spawn(func() {
		s.finish(hosted, func() {
			if counted() {
				s.undelivered.Add(-1)
			}
			s.settle(hosted)
			hosted.tried.Store(true)
		})
	})
}

// finish makes the end safe before it tells anyone, so that no crash can lead to another.
func (s *Server) finish(hosted *hostedMatch, delivered func()) {
	if hosted.claim != nil && !s.storeEnd(hosted) {
		return
	}
	hosted.showable.Store(true)
	hosted.confirmed.Store(true)
	takers := s.takersOf(hosted)
	waiting := slices.DeleteFunc(slices.Clone(s.receivers), func(each *receiver) bool { return slices.Contains(takers, each.took) })
	awaited := len(waiting) > 0
	// Outside a cluster, a crash would play the match on if the disk did not have its end.
	for !hosted.record.Save() && awaited && hosted.claim == nil {
		if !pause(hosted.held, saveEndEvery) {
			return
		}
	}
	if s.keepReplay(hosted); !awaited {
		delivered()
		return
	}
	if hosted.claim == nil {
		hosted.record.Sync()
	}
	taken, tried := countDown(len(waiting), delivered), countDown(len(waiting), func() { hosted.tried.Store(true) })
	for _, each := range waiting {
		s.offerResult(hosted, each, taken, sync.OnceFunc(tried))
	}
}

// countDown returns a function whose last of so many calls does something.
func countDown(calls int, do func()) func() {
	var made atomic.Int64
	return func() {
		if made.Add(1) == int64(calls) {
			do()
		}
	}
}

// offerResult reads the record anew each time, so that a result that waits takes no memory.
func (s *Server) offerResult(hosted *hostedMatch, to *receiver, taken, tried func()) {
	try := func(ctx context.Context) error {
		if hosted.held.Err() != nil {
			return nil
		}
		recorded, err := hosted.read()
		if err == nil {
			err = to.take(ctx, resultOf(recorded))
		}
		if err == nil {
			// Not on this goroutine, which other results wait for.
			s.spawn(func() {
				s.noteTaken(hosted, to)
				taken()
				tried()
			})
		}
		return err
	}
	to.outbox.Add(s.life, &results.Delivery{Try: try, Failed: func(err error, retryIn time.Duration) {
		tried()
		s.config.Log.Warn("a result was not taken, and is kept", "match", hosted.id, "error", err, "retry_in", retryIn.Round(time.Second))
	}})
}

// noteTaken keeps a restart or an heir from offering the result again, while the room
// lingers or the other receiver is down.
func (s *Server) noteTaken(hosted *hostedMatch, by *receiver) {
	if hosted.held.Err() != nil {
		return
	}
	if s.mark(hosted.record, by.took); s.store != nil {
		// At worst the result comes twice, which receivers must allow for anyway.
		_ = s.store.NoteTaken(hosted.held, hosted.id, by.took)
	}
}

// takersOf returns the marks of the receivers that have a match's result.
func (s *Server) takersOf(hosted *hostedMatch) (takers []journal.Mark) {
	for _, each := range s.receivers {
		if hosted.record.Marks(each.took) > 0 {
			takers = append(takers, each.took)
		}
	}
	return takers
}

// read returns the record of a match that has ended.
func (h *hostedMatch) read() (recorded *record.Record, err error) {
	data, err := h.record.From(0)
	if err == nil {
		recorded, err = record.Parse(data)
	}
	if err == nil {
		recorded.Abort("its record was damaged on the disk")
	}
	return recorded, err
}
