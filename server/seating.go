package server

import (
	"cmp"
	"context"
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/tickwell/tickwell/internal/sock"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/api"
	"github.com/tickwell/tickwell/match/room"
	"github.com/tickwell/tickwell/server/internal/auth"
)

// lobbyHost is the server as its lobby sees it.
type lobbyHost struct{ *Server }

func (h lobbyHost) Open(config room.Config, key string, note []byte) (auth.Place, *match.Refusal) {
	return h.openRoom(config, key, note)
}

func (h lobbyHost) Ask(place auth.Place, do func(*room.Room, time.Duration) *match.Refusal) *match.Refusal {
	return h.loops[place.Loop].Ask(place.Match, func(asked *room.Room) *match.Refusal { return do(asked, sock.Now()) })
}

func (h lobbyHost) Ticket(place auth.Place) (api.Ticket, *match.Refusal) {
	signed, secret, err := h.authority.Ticket(place)
	webTransport, certificateErr := h.webTransport.address()
	if err = cmp.Or(err, certificateErr); err != nil {
		return api.Ticket{}, match.Refuse(match.CodeUnreachable, "cannot make a ticket: %v", err)
	}
	ticket := api.Ticket{
		Match: place.Match, Seat: place.Seat, Ticket: signed, Secret: secret,
		WebSocket: api.PathPlay, UDP: ":" + strconv.Itoa(h.udpPorts[place.Loop]), WebTransport: webTransport,
	}
	if public, err := url.Parse(h.config.Players.PublicURL); err == nil && public.Host != "" {
		host := strings.TrimSuffix(net.JoinHostPort(public.Hostname(), ""), ":")
		ticket.WebSocket = "ws" + strings.TrimPrefix(public.String(), "http") + ticket.WebSocket
		ticket.UDP, ticket.WebTransport = host+ticket.UDP, "https://"+host+ticket.WebTransport
	}
	h.advertise(&ticket)
	return ticket, nil
}

func (s *Server) joinData(ctx context.Context, player api.Account, game string, asked []byte) ([]byte, *match.Refusal) {
	hook := s.config.Players.JoinData
	switch {
	case len(asked) > api.MaxJoinData:
		return nil, match.Refuse(match.CodeBadRequest, "the join data has %d bytes, and the limit is %d", len(asked), api.MaxJoinData)
	case hook != nil:
	case player.Data != nil:
		return player.Data, nil
	case s.studio != nil && len(asked) > 0:
		// The rules could not tell it from what the studio vouches for.
		return nil, match.Refuse(match.CodeNotAllowed, "this server takes join data from JWTs, and a client's only through a JoinData hook")
	default:
		return asked, nil
	}
	granted, err := hook(ctx, player, game, asked)
	// A player who went while the hook ran must not be given a seat.
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return nil, match.Refuse(match.CodeNotAllowed, "%v", err)
	}
	if len(granted) > api.MaxJoinData {
		s.config.Log.Error("the JoinData hook gave too much", "bytes", len(granted), "limit", api.MaxJoinData)
		return nil, match.Refuse(match.CodeNotAllowed, "the server's join data has %d bytes, and the limit is %d", len(granted), api.MaxJoinData)
	}
	return granted, nil
}

func (s *Server) enter(asker asker, asked api.Enter) (api.Ticket, *match.Refusal) {
	if refusal := tidyText("a room's name", &asked.Room, api.MaxName); refusal != nil {
		return api.Ticket{}, refusal
	}
	return s.lobby.Enter(asker.ctx, asker.Caller, asked)
}

func (s *Server) gather(asker asker, asked api.Gather) (api.Waiting, *match.Refusal) {
	return s.lobby.Gather(asker.ctx, asker.Caller, asked, func() *match.Refusal { return asker.take(s.limits.guesses) })
}

// resume counts against an address only the requests that fail, so that no crowd can keep a
// player from a seat. For a player who has been refused so, other nodes are not asked for a while.
func (s *Server) resume(asker asker, asked api.Resume) (api.Ticket, *match.Refusal) {
	if refusal := s.limits.resumes.Take(asker.ID, netip.Addr{}, time.Now()); refusal != nil {
		return api.Ticket{}, refusal
	}
	if refusal, failing := s.limits.failing.Get(asker.ID, time.Now()); failing && !s.matches.has(asked.Match) {
		return api.Ticket{}, refusal
	}
	ticket, refusal := s.lobby.Resume(asker.ctx, asker.Caller, asked)
	if refusal == nil || refusal.Passing() {
		return ticket, refusal
	}
	if tooMany := asker.take(s.limits.requests); tooMany != nil {
		refusal = tooMany.After(s.limits.failing.Life)
		s.limits.failing.Put(asker.ID, refusal, time.Now())
	}
	return ticket, refusal
}
