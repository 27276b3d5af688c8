package server

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/netip"
	"strconv"
	"strings"
	"time"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/api"
	"github.com/tickwell/tickwell/server/internal/gate"
	"github.com/tickwell/tickwell/server/internal/limit"
	"github.com/tickwell/tickwell/server/internal/lobby"
)

var statuses = map[match.Code]int{
	match.CodeBadToken:        http.StatusUnauthorized,
	match.CodeBadCredential:   http.StatusUnauthorized,
	match.CodeSignInOff:       http.StatusForbidden,
	match.CodeBadOrigin:       http.StatusForbidden,
	match.CodeModerated:       http.StatusForbidden,
	match.CodeNotAllowed:      http.StatusForbidden,
	match.CodeKicked:          http.StatusForbidden,
	match.CodeUnknownGame:     http.StatusNotFound,
	match.CodeNoSuchCode:      http.StatusNotFound,
	match.CodeNoReplay:        http.StatusNotFound,
	match.CodeRoomGone:        http.StatusGone,
	match.CodeRulesDiffer:     http.StatusConflict,
	match.CodeContentDiffers:  http.StatusConflict,
	match.CodeReplaced:        http.StatusConflict,
	match.CodeRoomFull:        http.StatusConflict,
	match.CodeMatchRunning:    http.StatusConflict,
	match.CodePartyIncomplete: http.StatusConflict,
	match.CodeTooFrequent:     http.StatusTooManyRequests,
	match.CodeServerFull:      http.StatusServiceUnavailable,
	match.CodeAskAgain:        http.StatusServiceUnavailable,
	match.CodeUnreachable:     http.StatusServiceUnavailable,
}

// asker is who made a request. Its Account is empty until its token is checked.
type asker struct {
	lobby.Caller
	ctx     context.Context
	token   string
	address netip.Addr
}

func (a *asker) take(rule *limit.Rule) *match.Refusal { return rule.Take(a.ID, a.address, time.Now()) }

// door is who may use some endpoints.
type door struct {
	server  *Server
	mux     *http.ServeMux
	maxBody int64
	check   func(*asker) *match.Refusal
}

// signedIn lets players in at the rate of a rule, which may be nil.
func (s *Server) signedIn(check func(token string) (api.Account, *match.Refusal), rule *limit.Rule) func(*asker) *match.Refusal {
	return func(asker *asker) (refusal *match.Refusal) {
		switch asker.Account, refusal = check(asker.token); {
		case refusal != nil:
			return refusal
		case s.config.Players.NoGuests && !asker.Registered:
			return errNoGuests
		case rule != nil:
			return asker.take(rule)
		}
		return nil
	}
}

func (d door) askerOf(request *http.Request) asker {
	return asker{
		Caller: lobby.Caller{Origin: request.Header.Get("Origin")},
		ctx:    request.Context(), token: bearer(request), address: d.server.addressOf(request),
	}
}

// guard puts a handler behind the door.
func (d door) guard(next func(http.ResponseWriter, *http.Request, asker)) http.HandlerFunc {
	return func(w http.ResponseWriter, request *http.Request) {
		asker := d.askerOf(request)
		if refusal := d.check(&asker); refusal != nil {
			d.server.reply(w, nil, refusal)
		} else {
			next(w, request, asker)
		}
	}
}

// post turns a function of JSON into an endpoint.
func post[Body, Answer any](through door, path string, answer func(asker, Body) (Answer, *match.Refusal)) {
	through.mux.HandleFunc("POST "+path, func(w http.ResponseWriter, request *http.Request) {
		asker := through.askerOf(request)
		var body Body
		var reply Answer
		refusal := through.check(&asker)
		if refusal == nil {
			refusal = readBody(w, request, through.maxBody, &body)
		}
		if refusal == nil {
			gate.Hold(asker.ctx)
			reply, refusal = answer(asker, body)
		}
		// A search that its player called off was not refused.
		if refusal == nil || asker.ctx.Err() == nil {
			through.server.reply(w, reply, refusal)
		} else {
			respond(w, nil, refusal)
		}
	})
}

func toLobby[Body, Answer any](ask func(context.Context, lobby.Caller, Body) (Answer, *match.Refusal)) func(asker, Body) (Answer, *match.Refusal) {
	return func(asker asker, body Body) (Answer, *match.Refusal) { return ask(asker.ctx, asker.Caller, body) }
}

// reply is respond, with the refusal counted.
func (s *Server) reply(w http.ResponseWriter, reply any, refusal *match.Refusal) {
	if refusal != nil {
		s.counters.Refused(refusal.Code)
	}
	respond(w, reply, refusal)
}

func respond(w http.ResponseWriter, reply any, refusal *match.Refusal) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "no-store")
	if refusal != nil {
		if reply = refusal; refusal.RetryAfter > 0 {
			w.Header().Set("Retry-After", strconv.Itoa((refusal.RetryAfter+999)/1000))
		}
		w.WriteHeader(cmp.Or(statuses[refusal.Code], http.StatusBadRequest))
	}
	// A client that has gone needs no error.
	_ = json.NewEncoder(w).Encode(reply)
}

func bearer(request *http.Request) string {
	_, token, _ := strings.Cut(request.Header.Get("Authorization"), " ")
	return token
}

func readBody(w http.ResponseWriter, request *http.Request, maxBody int64, body any) *match.Refusal {
	text, err := io.ReadAll(http.MaxBytesReader(w, request.Body, maxBody))
	if _, tooLong := errors.AsType[*http.MaxBytesError](err); tooLong {
		return match.Refuse(match.CodeBadRequest, "the body is longer than %d bytes", maxBody)
	}
	if err == nil && len(text) > 0 {
		err = json.Unmarshal(text, body)
	}
	if err != nil {
		return match.Refuse(match.CodeBadRequest, "the body is not the JSON that %s takes: %v", request.URL.Path, err)
	}
	return nil
}
