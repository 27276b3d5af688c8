package server

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/tickwell/tickwell/internal/files"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/sim"
)

const contentExtension = ".zip"

// contents keeps the files that rules have read, by their hash, so that a match can
// be resumed with the content that it began with.
type contents struct {
	// kept holds a channel for each hash, which is closed once its files are safe.
	kept sync.Map

	mutex    sync.Mutex
	compiled map[match.Game]*sim.Rules
}

func (s *Server) contentDir() string { return filepath.Join(s.config.DataDir, "content") }

func (s *Server) contentPath(hash string) string {
	return filepath.Join(s.contentDir(), filepath.Base(hash)+contentExtension)
}

// keepContent returns a channel that is closed once the rules' content is safe.
func (s *Server) keepContent(rules *sim.Rules) <-chan struct{} {
	safe := make(chan struct{})
	if rules == nil || rules.ContentHash == "" {
		close(safe)
		return safe
	}
	if earlier, begun := s.contents.kept.LoadOrStore(rules.ContentHash, safe); begun {
		return earlier.(chan struct{})
	}
	s.spawn(func() {
		defer close(safe)
		packed := pack(rules.ContentFiles)
		var saving sync.WaitGroup
		if s.store != nil {
			saving.Go(func() { insist(s.life, func() error { return s.store.PutContent(s.life, rules.ContentHash, packed) }) })
		}
		insist(s.life, func() error { return files.WritePrivate(s.contentPath(rules.ContentHash), packed) })
		saving.Wait()
	})
	return safe
}

// pack gives the same bytes on every node, since two may be sharing them at once.
func pack(content map[string][]byte) []byte {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	// Writing to memory cannot fail.
	for _, name := range slices.Sorted(maps.Keys(content)) {
		file, _ := archive.Create(name)
		_, _ = file.Write(content[name])
	}
	_ = archive.Close()
	return packed.Bytes()
}

// rulesOfMatch returns the rules that a match began with, which are nil in a relay.
func (s *Server) rulesOfMatch(ctx context.Context, header *match.Header) (*sim.Rules, error) {
	games := s.Games()
	at := slices.IndexFunc(games, func(rules *sim.Rules) bool { return rules.Name == header.Name && rules.Version == header.Version })
	switch {
	case header.Mode == match.Relay:
		return nil, nil
	case at < 0:
		return nil, fmt.Errorf("no server has its rules, %s", header.Version)
	case games[at].ContentHash == header.Content:
		return games[at], nil
	}
	rules, err := s.compileOld(ctx, games[at], header.Game)
	if err != nil {
		s.config.Log.Error("cannot load a match's content", "match", header.ID, "content", header.Content, "error", err)
		return nil, fmt.Errorf("its content, %s, cannot be loaded", header.Content)
	}
	return rules, nil
}

func (s *Server) compileOld(ctx context.Context, current *sim.Rules, game match.Game) (*sim.Rules, error) {
	s.contents.mutex.Lock()
	defer s.contents.mutex.Unlock()
	if rules := s.contents.compiled[game]; rules != nil {
		return rules, nil
	}
	packed, err := s.readShared(ctx, s.contentPath(game.Content), pathContent, game.Content, s.store.Content)
	if err != nil {
		return nil, err
	}
	content, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return nil, err
	}
	rules, err := current.WithContent(content)
	if err != nil {
		return nil, err
	}
	if refusal := match.GameOf(rules).Check(game); refusal != nil {
		return nil, refusal
	}
	if s.contents.compiled == nil {
		s.contents.compiled = map[match.Game]*sim.Rules{}
	}
	s.contents.compiled[game] = rules
	return rules, nil
}

// pruneContent deletes what none of the matches that were resumed at the start needs.
func (s *Server) pruneContent() {
	saved, _ := os.ReadDir(s.contentDir())
	hosted := s.matches.all()
	for _, file := range saved {
		hash, isContent := strings.CutSuffix(file.Name(), contentExtension)
		// What is kept is never written again, even if its matches have all gone by now.
		_, kept := s.contents.kept.Load(hash)
		if isContent && !kept && !slices.ContainsFunc(hosted, func(each *hostedMatch) bool { return each.game.Content == hash }) {
			// It is tried again at the next start.
			_ = os.Remove(s.contentPath(hash))
		}
	}
}
