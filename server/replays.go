package server

import (
	"bytes"
	"crypto/subtle"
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
	file, refusal := s.replayFor(id, bearer(request))
	if refusal != nil {
		respond(w, nil, refusal)
		return
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", "attachment; filename="+id+archive.Extension)
	w.Header().Set("Cache-Control", "private")
	http.ServeContent(w, request, "", time.Time{}, bytes.NewReader(file))
}

func (s *Server) replayFor(id, token string) ([]byte, *match.Refusal) {
	admin := subtle.ConstantTimeCompare([]byte(token), s.adminToken) == 1
	player, refusal := s.authority.CheckToken(token)
	if !admin && refusal != nil {
		return nil, refusal
	}
	// A replay holds all that a running match hides.
	if _, open := s.lobby.Find(id); open {
		return nil, match.Refuse(match.CodeMatchRunning, "the replay is ready once the match has ended and its players have gone")
	}
	if !isID(id) {
		return nil, errNoReplay
	}
	file, err := s.archive.Read(id)
	if err != nil {
		return nil, errNoReplay
	}
	if !admin && !played(file, player.ID) {
		return nil, errNoReplay
	}
	return file, nil
}

func played(file []byte, playerID string) bool {
	recorded, err := replay.Parse(file)
	return err == nil && slices.ContainsFunc(recorded.Players(), func(player sim.Player) bool { return player.ID == playerID })
}
