package virtual

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"io"
	"net/http"
	"net/netip"
	"strings"
	"time"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/api"
	"github.com/tickwell/tickwell/match/record"
	"github.com/tickwell/tickwell/match/replay"
	"github.com/tickwell/tickwell/match/room"
	"github.com/tickwell/tickwell/match/seal"
)

// Server hosts one room. It stands in for sign-in and the lobby: a client whose
// Token is a pass gets that seat.
type Server struct {
	Room     *room.Room
	Replay   *replay.Replay
	Counters match.Counters
	// Record is the match's journal, and Down is set from a Crash until the Restart.
	Record []byte
	Down   bool
	// Unadopted is a node at the address of one that died, before it has taken the match up.
	Unadopted bool
	// Closed is set once the room is done and its Replay is whole.
	Closed bool
	// TurnCost is how long each turn keeps the server busy.
	TurnCost time.Duration
	// AfterTurn, if set, is called after each turn.
	AfterTurn func()

	world   *World
	port    *seal.Port
	routes  map[netip.AddrPort]*udpSocket
	devices int
	sockets []*serverSocket
	// entries holds the size of Record before each turn, and lives counts the crashes.
	entries []int
	lives   int
	// Until busyUntil, packets wait as they would in the kernel.
	busyUntil time.Duration
}

// NewServer opens a room, and gives it its Recorder and Counters.
func NewServer(world *World, config room.Config) *Server {
	server := &Server{world: world, Replay: &replay.Replay{Header: config.Header}, routes: map[netip.AddrPort]*udpSocket{}}
	config.Recorder, config.Counters = server.Replay, &server.Counters
	server.Room = room.New(config, world.Now)
	server.port = seal.NewPort(portOwner{server}, &server.Counters)
	server.Record = record.Start(&record.Setup{Header: config.Header})
	server.planTurn(world.Now)
	return server
}

// Stall freezes the server's process.
func (s *Server) Stall(length time.Duration) { s.busyUntil = s.world.Now + length }

// Inject sends the server a datagram from any address.
func (s *Server) Inject(datagram []byte, from netip.AddrPort) {
	s.port.Receive(bytes.Clone(datagram), from, s.world.Now)
}

func (s *Server) later(do func(arrived time.Duration)) {
	arrived := s.world.Now
	if arrived >= s.busyUntil {
		do(arrived)
		return
	}
	s.world.At(s.busyUntil, func() { do(arrived) })
}

func (s *Server) planTurn(at time.Duration) {
	life := s.lives
	s.world.At(at, func() {
		if s.lives == life {
			s.turn()
		}
	})
}

func (s *Server) turn() {
	now := s.world.Now
	if now < s.busyUntil {
		// A moment after, so that the packets which waited are read first.
		s.planTurn(s.busyUntil + 1)
		return
	}
	turns := s.Room.Play(now)
	s.entries, s.Record = append(s.entries, len(s.Record)), s.Room.AppendChanges(s.Record)
	s.Room.Send(turns, now)
	if s.AfterTurn != nil {
		s.AfterTurn()
	}
	s.port.Expire(now)
	s.Stall(s.TurnCost)
	if s.Closed = s.Room.Done(now); s.Closed {
		s.Room.Close(now)
		return
	}
	s.planTurn(s.Room.NextTurn())
}

func (s *Server) answer(url, token string) (status int, body []byte) {
	var reply any = api.Ticket{
		Match: s.Room.Header.ID, Ticket: token, Secret: secretOf(token), WebSocket: api.PathPlay, UDP: ":1",
	}
	status = http.StatusOK
	if s.Down || s.Unadopted {
		status, reply = http.StatusServiceUnavailable, errDown
	} else if s.Closed || strings.HasSuffix(url, api.PathGuest) {
		status, reply = http.StatusGone, match.ErrRoomGone
	}
	body, _ = json.Marshal(reply)
	return status, body
}

// Token is what a client needs to use a pass. It is padded to a real ticket's size.
func Token(pass room.Pass) string {
	const ticketSize = 220
	text, _ := json.Marshal(pass)
	return string(text) + strings.Repeat(" ", ticketSize-len(text))
}

func secretOf(ticket string) []byte {
	secret := sha256.Sum256([]byte(ticket))
	return secret[:]
}

func (s *Server) join(ticket string, conn room.Conn) *room.Link {
	var pass room.Pass
	if s.Down {
		conn.Close()
		return nil
	}
	if s.Closed || s.Unadopted || json.Unmarshal([]byte(ticket), &pass) != nil {
		room.Refuse(conn, match.ErrRoomGone)
		return nil
	}
	return s.Room.Join(pass, conn, s.world.Now)
}

type portOwner struct{ *Server }

func (portOwner) Secret(ticket string) []byte { return secretOf(ticket) }

func (o portOwner) SendTo(to netip.AddrPort, datagram []byte) {
	if socket := o.routes[to]; socket != nil && !o.Down {
		socket.deliver(datagram)
	}
}

func (o portOwner) Connect(ticket string, _ int, peer *seal.Peer) seal.Receiver {
	if link := o.join(ticket, peer); link != nil {
		return link
	}
	return nil
}

// serverSocket is a room.Conn.
type serverSocket struct {
	near    *webSocket
	link    *room.Link
	greeted bool
}

func (s *serverSocket) receive(data []byte, arrived time.Duration) {
	var hello api.Hello
	switch {
	case s.link != nil:
		s.link.Receive(data, arrived)
	case !s.greeted && json.Unmarshal(data, &hello) == nil:
		server := s.near.device.server
		s.greeted, s.link, server.sockets = true, server.join(hello.Ticket, s), append(server.sockets, s)
	}
}

func (s *serverSocket) drop() {
	if s.link != nil {
		s.link.Drop()
	}
}

func (s *serverSocket) Reliable() bool  { return true }
func (s *serverSocket) Congested() bool { return s.near.down.unacked+s.near.size > socketBuffer }
func (s *serverSocket) Close()          { s.near.down.send(0, func() { s.near.err = io.EOF }) }

func (s *serverSocket) Send(packet []byte) {
	packet = bytes.Clone(packet)
	s.near.down.send(len(packet), func() { s.near.add(packet) })
}
