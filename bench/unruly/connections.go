package main

import (
	"crypto/tls"
	"strings"
	"time"

	"github.com/gobwas/ws"
	"github.com/quic-go/webtransport-go"

	"github.com/tickwell/tickwell/internal/quicsock"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/api"
	"github.com/tickwell/tickwell/match/wire"
)

// crowd is how many connections a trial holds open, if it can make them in its time.
const crowd = 15_000

func halfHeaders(r *rogue) {
	start := []byte("POST " + api.PathGuest + " HTTP/1.1\r\nHost: game\r\nPadding: " + strings.Repeat("x", 15_000))
	r.times(crowd, func() { r.sendAndWait(start) })
}

func missingBodies(r *rogue) {
	r.times(crowd/2, func() {
		for _, line := range []string{"POST " + api.PathGuest, "GET /healthz"} {
			r.sendAndWait([]byte(line + " HTTP/1.1\r\nHost: game\r\nContent-Length: 8000\r\n\r\n{"))
		}
	})
}

// halfHandshakes sends three records of a ClientHello that claims 65,000 bytes.
func halfHandshakes(r *rogue) {
	record := append([]byte{22, 3, 1, 0x40, 0, 1, 0, 0xfd, 0xe8}, make([]byte, 0x4000-4)...)
	start := []byte(strings.Repeat(string(record), 3))
	r.times(crowd, func() { r.sendAndWait(start) })
}

func handshakes(r *rogue) {
	trust := r.trust.Clone()
	trust.ServerName = "127.0.0.1"
	r.many(256, func() {
		r.times(crowd, func() {
			conn := tls.Client(r.dial("tcp", r.address), trust)
			_, _ = conn.HandshakeContext(r.ctx), conn.Close()
		})
	})
}

func muteWebSockets(r *rogue) { r.many(16, func() { r.times(crowd/16, func() { r.upgrade() }) }) }

func stalledLinks(r *rogue) {
	frame := frames(1, ws.NewBinaryFrame(make([]byte, wire.MaxUpstream)))
	r.gallery(relayGame, match.Relay, 200, func(ticket api.Ticket) {
		dribbler, sent := r.link(ticket), 0
		r.repeat(20*time.Millisecond, func() (err error) {
			sent++
			_, err = dribbler.Write(frame[(sent-1)%len(frame):][:1])
			return err
		})
	})
	r.gallery(match.GameOf(sound.rules()), match.Lockstep, 200, func(ticket api.Ticket) {
		deaf := r.link(ticket)
		r.repeat(100*time.Millisecond, func() error {
			deaf.mail.PostCount(wire.KindDesync, 0)
			return deaf.flush(wire.Packet{})
		})
	})
}

// muteSessions also fills every stream that the server lets it open.
func muteSessions(r *rogue) {
	address, hashes, _ := strings.Cut(r.seat(relayGame, match.Relay).WebTransport, "#")
	filler := make([]byte, 512<<10)
	r.many(16, func() {
		r.times(crowd, func() {
			transport := webtransport.Transport{TLSClientConfig: quicsock.TrustHashes(hashes)}
			_, session, err := transport.Dial(r.ctx, "https://127.0.0.1"+address, nil) //nolint:bodyclose
			if err != nil {
				return
			}
			r.Go(func() {
				<-r.ctx.Done()
				_ = session.CloseWithError(0, "")
			})
			for stream, err := session.OpenStream(); err == nil; stream, err = session.OpenStream() {
				_ = stream.SetWriteDeadline(time.Now().Add(time.Second))
				r.Go(func() { _, _ = stream.Write(filler) })
			}
		})
	})
}
