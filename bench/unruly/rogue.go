package main

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/gobwas/ws"
	"github.com/gobwas/ws/wsutil"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/api"
	"github.com/tickwell/tickwell/match/seal"
	"github.com/tickwell/tickwell/match/wire"
)

var relayGame = match.Game{Name: "relay", Version: "1"}

// rogue is a client with no manners. It expects to be refused and cut off, and so
// passes over errors: what counts is what the server says.
type rogue struct {
	sync.WaitGroup
	*target
	ctx context.Context
	web *http.Client
}

func newRogue(ctx context.Context, aim *target) *rogue {
	return &rogue{target: aim, ctx: ctx, web: &http.Client{Transport: &http.Transport{TLSClientConfig: aim.trust, MaxIdleConnsPerHost: 256}}}
}

// times does something so often, one after another.
func (r *rogue) times(count int, do func()) {
	for ; count > 0 && r.ctx.Err() == nil; count-- {
		do()
	}
}

// many does something so often at once.
func (r *rogue) many(count int, do func()) { r.times(count, func() { r.Go(do) }) }

// repeat goes on until the trial ends, or there is an error.
func (r *rogue) repeat(pause time.Duration, do func() error) {
	for r.ctx.Err() == nil && do() == nil {
		time.Sleep(pause)
	}
}

// dial returns a connection that lasts until the trial ends, or one that is closed.
func (r *rogue) dial(network, address string) net.Conn {
	conn, err := new(net.Dialer).DialContext(r.ctx, network, address)
	if err != nil {
		conn, _ = net.Pipe()
		_ = conn.Close()
	}
	context.AfterFunc(r.ctx, func() { _ = conn.Close() })
	return conn
}

func (r *rogue) sendAndWait(data []byte) net.Conn {
	conn := r.dial("tcp", r.address)
	_, _ = conn.Write(data)
	return conn
}

func post[Answer any](r *rogue, path, token string, body any) (answer Answer) {
	text, _ := json.Marshal(body)
	request, _ := http.NewRequestWithContext(r.ctx, http.MethodPost, r.url+path, bytes.NewReader(text))
	request.Header.Set("Authorization", "Bearer "+token)
	if response, err := r.web.Do(request); err == nil {
		defer response.Body.Close()
		text, _ = io.ReadAll(response.Body)
		_ = json.Unmarshal(text, &answer)
	}
	return answer
}

func (r *rogue) guest() api.Identity { return post[api.Identity](r, api.PathGuest, "", api.Profile{}) }

func (r *rogue) seat(game match.Game, mode match.Mode) api.Ticket {
	return post[api.Ticket](r, api.PathQueue, r.guest().Token, api.Request{Game: game, Mode: mode})
}

// gallery opens a match, and gives so many of its spectators something to do.
func (r *rogue) gallery(game match.Game, mode match.Mode, count int, do func(api.Ticket)) {
	player := r.seat(game, mode)
	r.link(player)
	r.many(count, func() {
		do(post[api.Ticket](r, api.PathJoin, r.guest().Token, api.Join{Game: game, Match: player.Match, Spectate: true}))
	})
}

func helloOf(ticket api.Ticket) []byte {
	text, _ := json.Marshal(api.Hello{Protocol: wire.Version, Ticket: ticket.Ticket, Secret: ticket.Secret})
	return text
}

func (r *rogue) upgrade() net.Conn {
	dialer := ws.Dialer{NetDial: func(_ context.Context, network, address string) (net.Conn, error) {
		return r.dial(network, address), nil
	}}
	conn, _, _, _ := dialer.Dial(r.ctx, "ws://"+r.address+api.PathPlay)
	return conn
}

// link is a binary WebSocket that has greeted its room, and reads only if it is told to.
type link struct {
	net.Conn
	mail wire.Channel
	err  error
}

func (r *rogue) link(ticket api.Ticket) *link {
	made := &link{Conn: r.upgrade()}
	made.mail.Open(made, true, wire.MaxUpstream)
	made.Send(helloOf(ticket))
	_ = made.flush(wire.Packet{})
	return made
}

func (l *link) Send(packet []byte) { _, l.err = l.Write(frames(1, ws.NewBinaryFrame(packet))) }

func (l *link) flush(packet wire.Packet) error {
	l.mail.Send(&packet, nil, new([]byte))
	return l.err
}

func (r *rogue) discard(conn net.Conn) { r.Go(func() { _, _ = io.Copy(io.Discard, conn) }) }

func (r *rogue) jsonLink(ticket api.Ticket) net.Conn {
	conn := r.upgrade()
	_ = wsutil.WriteClientText(conn, helloOf(ticket))
	r.discard(conn)
	return conn
}

func frames(count int, frame ws.Frame) []byte {
	return bytes.Repeat(ws.MustCompileFrame(ws.MaskFrame(frame)), count)
}

type datagrams struct{ net.Conn }

func (d datagrams) Send(datagram []byte) { _, _ = d.Write(datagram) }

func (r *rogue) udp(ticket api.Ticket) datagrams {
	return datagrams{r.dial("udp", "127.0.0.1"+ticket.UDP)}
}

// shakeHands returns a sealed connection that has greeted its room.
func (r *rogue) shakeHands(socket datagrams, ticket api.Ticket) *seal.Client {
	sealed, buf := seal.NewClient(socket, ticket.Ticket, ticket.Secret), make([]byte, seal.MaxDatagram)
	for !sealed.Open() && r.ctx.Err() == nil {
		sealed.Send(nil)
		_ = socket.SetReadDeadline(time.Now().Add(100 * time.Millisecond))
		for err := error(nil); err == nil && !sealed.Open(); {
			var size int
			size, err = socket.Read(buf)
			sealed.Receive(buf[:size])
		}
	}
	sealed.Send(new(wire.Packet).Append(nil))
	return sealed
}
