package server

import (
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"time"

	"github.com/gobwas/ws"
	"github.com/gobwas/ws/wsutil"

	"github.com/tickwell/tickwell/internal/sock"
	"github.com/tickwell/tickwell/internal/websock"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/api"
	"github.com/tickwell/tickwell/match/jsonlink"
	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/server/internal/auth"
	"github.com/tickwell/tickwell/server/internal/gate"
)

// refusalGrace lets a refused client read why. Closing a socket that has unread
// bytes would reset it, and the reason could be lost.
const refusalGrace = time.Second

// hurriedHello is still a round trip on a poor link.
const hurriedHello = time.Second

// play upgrades a connection and checks its ticket, both of which may block, and
// then hands it to the loop that has its room.
func (s *Server) play(w http.ResponseWriter, request *http.Request) {
	upgraded, _, _, err := ws.UpgradeHTTP(request, w)
	if err != nil {
		if upgraded != nil {
			_ = upgraded.Close()
		}
		return
	}
	_ = upgraded.SetDeadline(time.Now().Add(s.helloPatience(request)))
	text, op := readFirstMessage(upgraded)
	hello, place, refusal := s.checkHello(request, text)
	if refusal != nil {
		refuse(upgraded, op, refusal)
		return
	}
	gate.Keep(request.Context())
	owner := s.loops[place.Loop]
	conn, err := websock.Adopt(sock.Choose(s.config.Portable), upgraded, ws.StateServerSide, wire.MaxUpstream, owner.Buffers())
	if err != nil {
		s.config.Log.Error("cannot take over a WebSocket", "error", err)
		return
	}
	// A client that says hello in a text message is spoken to in JSON.
	var asJSON *jsonlink.Options
	if op == ws.OpText {
		conn.Op, asJSON = op, &jsonlink.Options{Since: hello.Since, Epoch: hello.Epoch}
	}
	if !owner.Seat(place, conn, asJSON) {
		conn.Abandon()
	}
}

// readFirstMessage reads no further, so that what follows is still in the socket
// for the loop. It returns nothing if it cannot.
func readFirstMessage(conn net.Conn) ([]byte, ws.OpCode) {
	reader := wsutil.Reader{Source: io.LimitReader(conn, wire.MaxUpstream), State: ws.StateServerSide}
	header, err := reader.NextFrame()
	if err != nil || !header.OpCode.IsData() {
		return nil, ws.OpBinary
	}
	text, _ := io.ReadAll(&reader)
	return text, header.OpCode
}

// helloPatience is short for an address that opens more links than its players could.
// It is never refused outright, since the link may be a player's way back to a seat.
func (s *Server) helloPatience(request *http.Request) time.Duration {
	if s.limits.openings.Take("", s.addressOf(request), time.Now()) != nil {
		return hurriedHello
	}
	return requestTimeout
}

func (s *Server) checkHello(request *http.Request, text []byte) (hello api.Hello, place auth.Place, refusal *match.Refusal) {
	if hello, place, refusal = s.readHello(text); refusal == nil && !s.allowsLink(request, place.Origin) {
		refusal = errOrigin(request.Header.Get("Origin"))
	}
	// The room may have come back on another loop than the ticket's.
	found, open := s.lobby.Find(place.Match)
	switch place.Loop = found.Loop; {
	case refusal != nil:
	case !open:
		refusal = match.ErrRoomGone
	default:
		refusal = s.admitLink(place)
	}
	if refusal != nil {
		s.counters.Refused(refusal.Code)
	}
	return hello, place, refusal
}

// admitLink limits the links to one seat, since each is owed a welcome and a state.
func (s *Server) admitLink(place auth.Place) *match.Refusal {
	return s.limits.links.Take(fmt.Sprint(place.Match, place.Pass), netip.Addr{}, time.Now())
}

func (s *Server) readHello(text []byte) (hello api.Hello, place auth.Place, refusal *match.Refusal) {
	if json.Unmarshal(text, &hello) != nil {
		s.counters.Add(match.Malformed, 1)
		return hello, place, match.Refuse(match.CodeBadRequest, "the first message must be a hello: JSON with protocol, ticket and secret")
	}
	if refusal = wire.CheckVersion(hello.Protocol); refusal != nil {
		return hello, place, refusal
	}
	place, refusal = s.authority.CheckTicket(hello.Ticket, hello.Secret)
	if refusal != nil && refusal.Code == match.CodeBadTicket {
		s.counters.Add(match.Forged, 1)
	}
	return hello, place, refusal
}

func refuse(conn net.Conn, op ws.OpCode, refusal *match.Refusal) {
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(refusalGrace))
	if op == ws.OpText {
		_ = wsutil.WriteServerText(conn, jsonlink.Closing(refusal))
	} else {
		wire.SendClosing(blockingSender{conn}, true, refusal)
	}
	_ = ws.WriteFrame(conn, ws.NewCloseFrame(ws.NewCloseFrameBody(ws.StatusPolicyViolation, string(refusal.Code))))
	_, _ = io.CopyN(io.Discard, conn, wire.MaxDownstream)
}

type blockingSender struct{ net.Conn }

func (s blockingSender) Send(packet []byte) { _ = wsutil.WriteServerBinary(s.Conn, packet) }
