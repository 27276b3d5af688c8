package server

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/tickwell/tickwell/server/internal/archive"
	"github.com/tickwell/tickwell/server/internal/peers"
	"github.com/tickwell/tickwell/server/internal/results"
)

var isID = regexp.MustCompile(`^[a-z2-7]{1,32}$`).MatchString

// keepReplay is for a match whose end is confirmed, and for which something is still owed.
// If the disk refuses the replay, the match's record stays until it has taken it.
func (s *Server) keepReplay(hosted *hostedMatch) {
	if s.saveReplay(hosted, s.store != nil) == nil {
		return
	}
	hosted.owed.Add(1)
	// Old replays may be what fills the disk.
	s.trimReplays()
	try := func(context.Context) error {
		if hosted.held.Err() != nil {
			return nil
		}
		err := s.saveReplay(hosted, false)
		if err == nil {
			s.spawn(func() { s.settle(hosted) })
		}
		return err
	}
	s.unsavedReplays.Add(s.life, &results.Delivery{Try: try, Failed: func(err error, retryIn time.Duration) {
		s.config.Log.Error("cannot save a replay, and keep its record", "match", hosted.id, "error", err, "retry_in", retryIn.Round(time.Second))
	}})
}

func (s *Server) saveReplay(hosted *hostedMatch, share bool) error {
	hosted.archiving.Lock()
	defer hosted.archiving.Unlock()
	recorded, err := hosted.read()
	if err != nil {
		return err
	}
	file := recorded.Replay().Append(nil)
	if err = s.archive.Put(hosted.id, file); share {
		s.shareReplay(hosted, file)
	}
	return err
}

func (s *Server) trimReplays() {
	if err := s.archive.Trim(); err != nil {
		s.config.Log.Error("cannot delete an old replay", "error", err)
	}
}

// shareReplay lets the replay outlive this node. A result does not wait long for that.
func (s *Server) shareReplay(hosted *hostedMatch, file []byte) {
	const patience = time.Minute
	if s.store.PutReplay(hosted.held, hosted.id, file) == nil {
		return
	}
	s.spawn(func() {
		ctx, cancel := context.WithTimeout(s.life, patience)
		defer cancel()
		if !insist(ctx, func() error { return s.store.PutReplay(ctx, hosted.id, file) }) {
			s.config.Log.Error("JetStream did not take a replay, so only this node has it", "match", hosted.id)
		}
	})
}

func (s *Server) listReplays() []archive.Entry { return s.archive.List() }

// readReplay finds a replay on any node.
func (s *Server) readReplay(ctx context.Context, id string) ([]byte, error) {
	if !isID(id) {
		return nil, fs.ErrNotExist
	}
	// A server that has been retired can no longer be asked.
	for _, dir := range s.neighbourDirs() {
		if file, err := os.ReadFile(filepath.Join(dir, replaysName, id+archive.Extension)); err == nil {
			return file, nil
		}
	}
	return s.readShared(ctx, s.archive.Path(id), pathReplay, id, s.store.Replay)
}

// readShared looks for a file here, then in JetStream, then on the other nodes.
func (s *Server) readShared(ctx context.Context, local, peerPath, name string, stored func(context.Context, string) ([]byte, error)) ([]byte, error) {
	file, err := os.ReadFile(local)
	if err != nil && s.store != nil {
		file, err = stored(ctx, name)
	}
	if err == nil {
		return file, nil
	}
	for answer := range peers.AskAll[[]byte](ctx, s.mesh, peerPath, name) {
		if answer.Err == nil && len(answer.Value) > 0 {
			return answer.Value, nil
		} else if answer.Err != nil {
			err = answer.Err
		}
	}
	return nil, err
}

// readForPeer gives nothing for a file that is not here.
func readForPeer(path string) ([]byte, error) {
	file, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return file, err
}
