package server

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"net/http"
	"slices"
	"time"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/replay"
	"github.com/tickwell/tickwell/server/internal/archive"
	"github.com/tickwell/tickwell/server/internal/limit"
)

const (
	// maxDownloading bounds the bytes of the replays that are being sent. Each counts once.
	maxDownloading = 256 << 20
	// replayReaders bounds those that are being read, whose size is not yet known.
	replayReaders = 2
)

var (
	// errNoReplay is the same whether or not there is one, so that ids cannot be probed.
	errNoReplay = match.Refuse(match.CodeNoReplay, "there is no such replay, or the player was not in that match")
	// A replay holds all that a running match hides, so there is none before the end.
	errMatchRunning = match.Refuse(match.CodeMatchRunning, "the replay is ready once the match has ended").After(retryAfter)
	errDownloads    = match.Refuse(match.CodeServerFull, "too many replays are being downloaded; try again shortly").After(time.Second)
)

// downloads are the replays that players are fetching.
type downloads struct {
	files *limit.Shelf
	// players says who played in a match, so that a stranger's request reads no file twice.
	players limit.Recent[string, []string]
}

func newDownloads() *downloads {
	return &downloads{files: limit.NewShelf(maxDownloading, replayReaders), players: limit.Recent[string, []string]{Life: time.Minute}}
}

// isStranger is false for a match whose replay has not been read lately.
func (d *downloads) isStranger(playerID, matchID string) bool {
	players, known := d.players.Get(matchID, time.Now())
	return known && !slices.Contains(players, playerID)
}

func (s *Server) serveReplay(w http.ResponseWriter, request *http.Request, asker asker) {
	id := request.PathValue("match")
	if s.downloads.isStranger(asker.ID, id) {
		s.reply(w, nil, errNoReplay)
		return
	}
	file, giveBack, err := s.downloads.files.Borrow(asker.ctx, id, func() ([]byte, error) { return s.readEnded(asker.ctx, id) })
	if err != nil {
		s.reply(w, nil, downloadRefusal(err))
		return
	}
	defer giveBack()
	if slices.Contains(s.downloads.playersOf(id, file), asker.ID) {
		sendReplay(w, request, id, file)
	} else {
		s.reply(w, nil, errNoReplay)
	}
}

func (d *downloads) playersOf(matchID string, file []byte) []string {
	players, known := d.players.Get(matchID, time.Now())
	if known {
		return players
	}
	if recorded, err := replay.Parse(file); err == nil {
		for _, player := range recorded.Players() {
			players = append(players, player.ID)
		}
	}
	d.players.Put(matchID, players, time.Now())
	return players
}

func (s *Server) readEnded(ctx context.Context, id string) ([]byte, error) {
	file, err := s.readReplay(ctx, id)
	if err != nil {
		if _, where := s.search(ctx, id); where != nowhere {
			return nil, errMatchRunning
		}
		// It may have ended and been forgotten in between.
		file, err = s.readReplay(ctx, id)
	}
	if err == nil {
		// Parsing takes as much memory again, and so belongs with the bounded reading.
		s.downloads.playersOf(id, file)
	}
	return file, err
}

func downloadRefusal(err error) *match.Refusal {
	switch {
	case errors.Is(err, errMatchRunning):
		return errMatchRunning
	case errors.Is(err, limit.ErrShelfFull):
		return errDownloads
	case errors.Is(err, fs.ErrNotExist):
		return errNoReplay
	}
	return errAskAgain
}

// serveAnyReplay is for operators.
func (s *Server) serveAnyReplay(w http.ResponseWriter, request *http.Request) {
	id := request.PathValue("match")
	if file, err := s.readReplay(request.Context(), id); err == nil {
		sendReplay(w, request, id, file)
	} else {
		respond(w, nil, errNoReplay)
	}
}

func sendReplay(w http.ResponseWriter, request *http.Request, id string, file []byte) {
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", "attachment; filename="+id+archive.Extension)
	w.Header().Set("Cache-Control", "private")
	http.ServeContent(w, request, "", time.Time{}, bytes.NewReader(file))
}
