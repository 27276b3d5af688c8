package loop

import (
	"errors"
	"slices"
	"time"

	"github.com/gobwas/ws"

	"github.com/tickwell/tickwell/internal/websock"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/jsonlink"
	"github.com/tickwell/tickwell/match/room"
	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/server/internal/auth"
)

var (
	errOversized = match.Refuse(match.CodeBadRequest, "a message can have up to %d bytes", wire.MaxUpstream)
	errFlood     = match.Refuse(match.CodeTooFrequent, "%v", websock.ErrFlood).After(time.Second)
)

// Socket is one client's own connection. It is read just before its room's turn.
type Socket interface {
	room.Conn
	// Read hands over what has arrived. An error ends the connection.
	Read(receiver websock.Receiver) error
}

type seatedSocket struct {
	Socket
	link *room.Link
	// json stands between the two for a client that speaks JSON.
	json *jsonlink.Link
}

// Buffers are for the WebSockets that are handed to this loop.
func (l *Loop) Buffers() *websock.Buffers { return &l.buffers }

// Seat takes over a socket whose ticket has been checked, unless the loop has
// stopped. AsJSON is nil for a client that speaks the binary protocol.
func (l *Loop) Seat(place auth.Place, socket Socket, asJSON *jsonlink.Options) bool {
	return l.post(func() {
		seated := seatedSocket{Socket: socket}
		var conn room.Conn = socket
		if asJSON != nil {
			seated.json = jsonlink.New(socket, *asJSON)
			conn = seated.json
		}
		if seated.link = l.join(place, conn); seated.link == nil {
			return
		}
		hosted := l.rooms[place.Match]
		if seated.json != nil {
			seated.json.Attach(hosted.Room, seated.link)
		}
		hosted.sockets = append(hosted.sockets, seated)
	})
}

func (h *hostedRoom) readSockets(counters *match.Counters, now time.Duration) {
	for at, socket := range slices.Backward(h.sockets) {
		err := socket.read(now)
		if err == nil && !socket.link.Closed() {
			continue
		}
		if errors.Is(err, websock.ErrOversized) {
			counters.Add(match.Oversized, 1)
			socket.link.Expel(errOversized)
		} else if errors.Is(err, websock.ErrFlood) {
			socket.link.Expel(errFlood)
		} else if _, broke := errors.AsType[ws.ProtocolError](err); broke {
			counters.Add(match.Malformed, 1)
			socket.link.Expel(match.Refuse(match.CodeBrokenStream, "%v", err))
		}
		socket.link.Drop()
		h.sockets = slices.Delete(h.sockets, at, at+1)
	}
}

func (s *seatedSocket) read(now time.Duration) error {
	if s.json == nil {
		return s.Read(s.link)
	}
	defer s.json.Flush(now)
	return s.Read(s.json)
}
