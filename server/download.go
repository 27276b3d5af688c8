package server

import (
	"bytes"
	"errors"
	"io/fs"
	"net/http"
	"slices"
	"time"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/replay"
	"github.com/tickwell/tickwell/server/internal/archive"
	"github.com/tickwell/tickwell/sim"
)

// errNoReplay is the same whether or not there is one, so that ids cannot be probed.
var errNoReplay = match.Refuse(match.CodeNoReplay, "there is no such replay, or the player was not in that match")

func (s *Server) serveReplay(w http.ResponseWriter, request *http.Request) {
	id := request.PathValue("match")
	file, refusal := s.replayFor(request, id)
	if refusal != nil {
		s.reply(w, nil, refusal)
		return
	}
	sendReplay(w, request, id, file)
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

// A replay holds all that a running match hides, so there is none before the end.
var errMatchRunning = match.Refuse(match.CodeMatchRunning, "the replay is ready once the match has ended").After(retryAfter)

func (s *Server) replayFor(request *http.Request, id string) ([]byte, *match.Refusal) {
	player, refusal := s.authority.CheckToken(bearer(request))
	if refusal != nil {
		return nil, refusal
	}
	file, err := s.readReplay(request.Context(), id)
	if err != nil {
		if _, where := s.search(request.Context(), id); where != nowhere {
			return nil, errMatchRunning
		}
		// It may have ended and been forgotten in between.
		file, err = s.readReplay(request.Context(), id)
	}
	switch {
	case err == nil && played(file, player.ID):
		return file, nil
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return nil, errAskAgain
	}
	return nil, errNoReplay
}

func played(file []byte, playerID string) bool {
	recorded, err := replay.Parse(file)
	return err == nil && slices.ContainsFunc(recorded.Players(), func(player sim.Player) bool { return player.ID == playerID })
}
