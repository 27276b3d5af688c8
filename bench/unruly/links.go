package main

import (
	"bytes"
	"io"
	"strings"
	"time"

	"github.com/gobwas/ws"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/api"
	"github.com/tickwell/tickwell/match/seal"
	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/sim"
)

const turn = time.Second / 30

func forgedDatagrams(r *rogue) {
	ticket := r.seat(relayGame, match.Relay)
	socket := r.udp(ticket)
	forger, stray := seal.NewClient(socket, strings.Repeat("x", 1000), ticket.Secret), bytes.Repeat([]byte{3}, 100)
	r.repeat(0, func() error {
		forger.Send(nil)
		socket.Send(stray)
		return nil
	})
}

func sealedDatagrams(r *rogue) {
	ticket := r.seat(relayGame, match.Relay)
	sealed, packet := r.shakeHands(r.udp(ticket), ticket), new(wire.Packet).Append(nil)
	r.repeat(0, func() error {
		sealed.Send(packet)
		return nil
	})
}

// reconnects has the room work out a whole state for each new link.
func reconnects(r *rogue) {
	r.gallery(match.GameOf(sound.rules()), match.State, 20, func(ticket api.Ticket) {
		socket := r.udp(ticket)
		r.repeat(turn, func() error {
			r.shakeHands(socket, ticket)
			return nil
		})
	})
}

// pour writes the same bytes for as long as they are taken, and then opens another link.
func (r *rogue) pour(data []byte, open func() io.Writer) {
	r.repeat(200*time.Millisecond, func() error {
		conn := open()
		r.repeat(turn, func() error {
			_, err := conn.Write(data)
			return err
		})
		return nil
	})
}

func tinyFrames(r *rogue) {
	for _, frame := range []ws.Frame{ws.NewBinaryFrame([]byte{0}), ws.NewPingFrame(nil)} {
		data := frames(2500, frame)
		r.gallery(relayGame, match.Relay, 200, func(ticket api.Ticket) { r.pour(data, func() io.Writer { return r.link(ticket) }) })
	}
}

func deepJSON(r *rogue) {
	data := frames(4, ws.NewTextFrame([]byte(`{"type":"input","x":`+strings.Repeat("[", 2000)+strings.Repeat("]", 2000)+"}")))
	r.gallery(relayGame, match.Relay, 200, func(ticket api.Ticket) { r.pour(data, func() io.Writer { return r.jsonLink(ticket) }) })
}

// mailing keeps a link's mail at a few times what the room will read.
func (r *rogue) mailing(ticket api.Ticket, perTurn int, fill func(mail *wire.Channel, tick sim.Tick)) {
	r.repeat(0, func() error {
		sender, began := r.link(ticket), time.Now()
		r.discard(sender)
		r.repeat(turn, func() error {
			for range perTurn {
				fill(&sender.mail, max(1, sim.Tick(time.Since(began)/turn)-2))
			}
			return sender.flush(wire.Packet{})
		})
		return nil
	})
}

func commands(r *rogue) {
	r.many(100, func() {
		r.mailing(r.seat(relayGame, match.Relay), 4, func(mail *wire.Channel, _ sim.Tick) { mail.Post(wire.KindCommand, make([]byte, 1000)) })
	})
}

func claim(mail *wire.Channel, tick sim.Tick) {
	mail.Post(wire.KindClaim, wire.Claim{Own: tick, Seen: tick, Command: []byte{0, 1}}.Append(nil))
}

func falseClaims(r *rogue) {
	game := match.GameOf(sound.rules())
	r.many(8, func() { r.mailing(r.seat(game, match.State), 20, claim) })
}

func repairs(r *rogue) {
	r.gallery(match.GameOf(sound.rules()), match.Lockstep, 200, func(ticket api.Ticket) {
		r.mailing(ticket, 10, func(mail *wire.Channel, _ sim.Tick) { mail.PostCount(wire.KindDesync, 0) })
	})
}

func untimelyInputs(r *rogue) {
	r.many(100, func() {
		sender := r.link(r.seat(relayGame, match.Relay))
		r.discard(sender)
		r.repeat(turn, func() error {
			for _, first := range []sim.Tick{0, 1, 1_000_000, wire.MaxTick} {
				_ = sender.flush(wire.Packet{Sections: wire.HasInputs, Inputs: wire.Inputs{First: first, Data: make([]byte, 4000)}})
			}
			return sender.err
		})
	})
}

// wrongTickets pairs one seat's ticket with another's secret, and uses a good one again and again.
func wrongTickets(r *rogue) {
	own, other := r.seat(relayGame, match.Relay), r.seat(match.GameOf(honestGame), match.State)
	other.Secret = own.Secret
	for _, ticket := range []api.Ticket{own, other} {
		r.many(16, func() {
			r.times(crowd, func() {
				refused := r.link(ticket)
				_, _ = refused.Read(make([]byte, 1))
				_ = refused.Close()
			})
		})
	}
}

func playing(faults ...fault) func(*rogue) {
	return func(r *rogue) {
		for _, each := range faults {
			r.Go(func() { r.mailing(r.seat(match.GameOf(each.rules()), match.State), 1, claim) })
		}
	}
}
