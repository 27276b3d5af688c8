package loop

import (
	"errors"
	"net"
	"slices"

	"github.com/gobwas/ws"

	"github.com/tickwell/tickwell/internal/websock"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/room"
	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/server/internal/auth"
)

// webSocket is a room.Conn. It is read just before its room's turn.
type webSocket struct {
	*websock.Conn
	hosted *hostedRoom
	link   *room.Link
}

// Seat takes over an upgraded connection whose ticket has been checked.
func (l *Loop) Seat(place auth.Place, upgraded net.Conn) error {
	conn, err := websock.Adopt(l.config.Layer, upgraded, ws.StateServerSide, wire.MaxUpstream, &l.buffers)
	if err != nil {
		return err
	}
	posted := l.post(func() {
		socket := &webSocket{Conn: conn}
		if socket.link = l.join(place, socket); socket.link != nil {
			socket.hosted = l.rooms[place.Match]
			socket.hosted.sockets = append(socket.hosted.sockets, socket)
		}
	})
	if !posted {
		conn.Abandon()
	}
	return nil
}

func (h *hostedRoom) readSockets(counters *match.Counters) {
	// Backwards, because a socket that closes takes itself off the list.
	for _, socket := range slices.Backward(h.sockets) {
		err := socket.Read(socket.link)
		if err == nil {
			continue
		}
		if errors.Is(err, websock.ErrOversized) {
			counters.Add(match.Oversized, 1)
		} else if _, broke := errors.AsType[ws.ProtocolError](err); broke {
			counters.Add(match.Malformed, 1)
		}
		socket.link.Drop()
	}
}

func (s *webSocket) Send(packet []byte) { s.Write(ws.OpBinary, packet) }
func (s *webSocket) Reliable() bool     { return true }

func (s *webSocket) Close() {
	s.Conn.Close()
	if s.hosted != nil {
		s.hosted.sockets = slices.DeleteFunc(s.hosted.sockets, func(other *webSocket) bool { return other == s })
	}
}
