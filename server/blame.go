package server

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"

	"github.com/tickwell/tickwell/server/internal/journal"
	"github.com/tickwell/tickwell/server/internal/watchdog"
)

// Rules that hang, recurse or allocate without end take their process with them, and it
// has no last word. So a match is suspected as soon as its rules are slow to return, on
// the disk and in JetStream, and whoever takes it up with that standing blames it.

// maxBlames sets a match aside. One crash may be bad luck, such as running out of memory.
const maxBlames = 2

var errSetAside = errors.New("it was set aside, since its rules stopped a server twice")

// watchRules gives up at the first match whose rules do not return.
func (s *Server) watchRules(giveUp context.CancelCauseFunc) {
	tag, found := s.watchdog.Watch(s.life, s.config.StuckAfter, func(tag watchdog.Tag, stands bool) {
		// No restart brings an open room back.
		if hosted := s.tagged(tag); hosted != nil && hosted.record != nil {
			s.suspect(hosted.record, stands)
		}
	})
	if !found {
		return
	}
	stuck := errors.New("some rules have not returned")
	if hosted := s.tagged(tag); hosted != nil {
		stuck = fmt.Errorf("the rules of %q have not returned for %s in match %s", hosted.game.Name, s.config.StuckAfter, hosted.id)
		s.config.Log.Error("rules are stuck, so the server stops; a restart resumes its matches", "match", hosted.id, "game", hosted.game.Name,
			"stack", watchdog.Stack(tag))
		// JetStream may have missed it the first time.
		s.shareBlame(hosted.record, true)
	}
	giveUp(stuck)
}

// tagged returns nil for a match that has gone.
func (s *Server) tagged(tag watchdog.Tag) *hostedMatch {
	for _, hosted := range s.matches.all() {
		if watchdog.TagOf(hosted.id) == tag {
			return hosted
		}
	}
	return nil
}

func (s *Server) suspect(suspected *journal.Record, stands bool) {
	if stands {
		s.mark(suspected, journal.Suspected)
	} else {
		suspected.Unmark(journal.Suspected)
	}
	s.shareBlame(suspected, stands)
}

func (s *Server) mark(marked *journal.Record, mark journal.Mark) {
	if err := marked.Mark(mark); err != nil {
		s.config.Log.Error("cannot mark a match's record", "match", marked.Match(), "error", err)
	}
}

func (s *Server) shareBlame(blamed *journal.Record, stands bool) {
	if s.store != nil && blamed != nil {
		// The store counts a failure. A server that is stopping must still take a blame back.
		_ = s.store.Blame(context.WithoutCancel(s.life), blamed, stands)
	}
}

// blameLastCrash blames the matches that the last process suspected as it ended, and
// any that the runtime's report names. It has the runtime write there again.
func (s *Server) blameLastCrash() error {
	path := filepath.Join(s.config.DataDir, "crash")
	// There is none at the first start.
	crash, _ := os.ReadFile(path)
	tag, found := watchdog.Culprit(string(crash))
	for _, leftover := range s.leftovers {
		if leftover.Marks(journal.Suspected) > 0 || (found && watchdog.TagOf(leftover.Match()) == tag) {
			s.config.Log.Error("the last crash was in the rules of a match", "match", leftover.Match())
			s.mark(leftover, journal.Blamed)
			leftover.Unmark(journal.Suspected)
			s.shareBlame(leftover, true)
		}
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	defer file.Close()
	if !s.config.BlameCrashes {
		return nil
	}
	return debug.SetCrashOutput(file, debug.CrashOptions{})
}
