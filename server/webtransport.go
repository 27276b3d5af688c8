package server

import (
	"bytes"
	"context"
	"crypto/tls"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/tickwell/tickwell/internal/quicsock"
	"github.com/tickwell/tickwell/internal/websock"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/api"
	"github.com/tickwell/tickwell/match/room"
	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/server/internal/gate"
)

// webTransport is the port on which browsers get datagrams.
type webTransport struct {
	conn   *net.UDPConn
	server *gate.WebTransport
	// certificates is nil if the server has TLS, whose certificate is then used.
	certificates *quicsock.Certificates
}

func (s *Server) newWebTransport(conn *net.UDPConn) *webTransport {
	made, secure := &webTransport{conn: conn}, s.config.TLS
	if secure == nil {
		made.certificates = new(quicsock.Certificates)
		secure = &tls.Config{GetCertificate: made.certificates.Get}
	}
	// The origin is checked with the hello, whose ticket may vouch for it.
	made.server = s.gate.NewWebTransport(http.HandlerFunc(s.playDatagrams), secure, requestTimeout)
	return made
}

// address is for a ticket.
func (w *webTransport) address() (string, error) {
	address := ":" + strconv.Itoa(w.port()) + api.PathPlay
	if w.certificates == nil {
		return address, nil
	}
	hashes, err := w.certificates.Hashes()
	return address + "#" + hashes, err
}

func (w *webTransport) port() int { return w.conn.LocalAddr().(*net.UDPAddr).Port }

// playDatagrams waits for a session's hello, and hands it to its room's loop.
func (s *Server) playDatagrams(w http.ResponseWriter, request *http.Request) {
	session, err := s.webTransport.server.Upgrade(w, request)
	if err != nil {
		w.WriteHeader(http.StatusBadRequest)
		return
	}
	ctx, cancel := context.WithTimeout(session.Context(), s.helloPatience(request))
	defer cancel()
	// The client sends its hello and its first packet until it is answered, and
	// either may be lost.
	var text []byte
	for err == nil && !bytes.HasPrefix(text, []byte(api.HelloPrefix)) {
		text, err = session.ReceiveDatagram(ctx)
	}
	socket := &datagramSocket{Conn: quicsock.Wrap(session), hello: text, counters: &s.counters}
	_, place, refusal := s.checkHello(request, text)
	if refusal != nil {
		room.Refuse(socket, refusal)
		return
	}
	if gate.Keep(request.Context()); !s.loops[place.Loop].Seat(place, socket, nil) {
		socket.Close()
	}
}

// datagramSocket is a loop.Socket.
type datagramSocket struct {
	*quicsock.Conn
	hello    []byte
	counters *match.Counters
}

func (s *datagramSocket) Reliable() bool  { return false }
func (s *datagramSocket) Congested() bool { return false }

func (s *datagramSocket) Read(receiver websock.Receiver) error {
	// A sender that outpaces this loop must not keep it here.
	const maxPerTurn = 64
	for range maxPerTurn {
		var datagram []byte
		var arrived time.Duration
		var err error
		switch datagram, arrived, err = s.Receive(); {
		case datagram == nil:
			return err
		case len(datagram) > wire.MaxDatagram:
			s.counters.Add(match.Oversized, 1)
		case !bytes.Equal(datagram, s.hello):
			receiver.Receive(datagram, arrived)
		}
	}
	return nil
}
