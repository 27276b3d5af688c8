package server

import (
	"encoding/json"
	"io"
	"net"
	"net/http"
	"time"

	"github.com/gobwas/ws"
	"github.com/gobwas/ws/wsutil"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/api"
	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/server/internal/auth"
)

// refusalGrace lets a refused client read why. Closing a socket that has unread
// bytes would reset it, and the reason could be lost.
const refusalGrace = time.Second

// play upgrades a connection and checks its ticket, both of which may block, and
// then hands it to the loop that has its room.
func (s *Server) play(w http.ResponseWriter, request *http.Request) {
	conn, _, _, err := ws.UpgradeHTTP(request, w)
	if err != nil {
		if conn != nil {
			_ = conn.Close()
		}
		return
	}
	_ = conn.SetDeadline(time.Now().Add(requestTimeout))
	place, refusal := s.readHello(conn)
	if _, open := s.lobby.Find(place.Match); refusal == nil && !open {
		refusal = match.ErrRoomGone
	}
	if refusal != nil {
		refuse(conn, refusal)
		return
	}
	if err := s.loops[place.Loop].Seat(place, conn); err != nil {
		s.config.Log.Error("cannot take over a WebSocket", "error", err)
	}
}

// readHello reads no further than the first message, so that what follows is
// still in the socket for the loop.
func (s *Server) readHello(conn net.Conn) (auth.Place, *match.Refusal) {
	reader := wsutil.Reader{Source: io.LimitReader(conn, wire.MaxUpstream), State: ws.StateServerSide}
	var hello api.Hello
	var text []byte
	_, err := reader.NextFrame()
	if err == nil {
		text, err = io.ReadAll(&reader)
	}
	if err != nil || json.Unmarshal(text, &hello) != nil {
		s.counters.Add(match.Malformed, 1)
		return auth.Place{}, match.Refuse(match.CodeBadRequest, "the first message must be a hello: JSON with protocol, ticket and secret")
	}
	if refusal := wire.CheckVersion(hello.Protocol); refusal != nil {
		return auth.Place{}, refusal
	}
	place, refusal := s.authority.CheckTicket(hello.Ticket, hello.Secret)
	if refusal != nil && refusal.Code == match.CodeBadTicket {
		s.counters.Add(match.Forged, 1)
	}
	return place, refusal
}

func refuse(conn net.Conn, refusal *match.Refusal) {
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(refusalGrace))
	wire.SendClosing(blockingSender{conn}, true, refusal)
	_ = ws.WriteFrame(conn, ws.NewCloseFrame(ws.NewCloseFrameBody(ws.StatusPolicyViolation, string(refusal.Code))))
	_, _ = io.CopyN(io.Discard, conn, wire.MaxDownstream)
}

type blockingSender struct{ net.Conn }

func (s blockingSender) Send(packet []byte) { _ = wsutil.WriteServerBinary(s.Conn, packet) }
