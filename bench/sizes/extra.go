package main

import (
	"math"
	"time"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/sim"
)

// extra is a client that runs no rules: it sends inputs, and acknowledges what comes. A hundred real ones would
// take a hundred times as long as the room.
type extra struct {
	*connection
	seat    sim.Seat
	channel wire.Channel
	log     wire.Inbox
	state   sim.Tick

	input, packet []byte
	inputs        wire.Inputs
}

func (e *extra) receive(data []byte, _ time.Duration) {
	var packet wire.Packet
	check(packet.Parse(data))
	if packet.Has(wire.Closing) {
		check(packet.Reason)
	}
	check(e.channel.Receive(&packet, math.MaxInt32))
	for kind, body, ok := e.channel.Peek(); ok; kind, body, ok = e.channel.Peek() {
		switch kind {
		case wire.KindDelta:
			var delta wire.Delta
			check(delta.Parse(body))
			e.state = max(e.state, delta.Tick)
		case wire.KindSnapshot:
			var snapshot wire.Snapshot
			check(snapshot.Parse(body))
			e.log.Seek(snapshot.Offset)
		default:
		}
		e.channel.Pop()
	}
	e.state = max(e.state, packet.State.Tick)
	e.log.Accept(packet.Log, math.MaxInt32)
	e.log.Discard(len(e.log.Unread()))
}

func (e *extra) turn(t *table) {
	e.down.deliver(e.receive)
	packet := wire.Packet{Sections: wire.HasAck, Ack: e.log.Next()}
	if t.mode == match.State {
		packet.Ack = uint64(e.state)
	}
	if e.seat != sim.NoSeat {
		tick := t.room.Tick() + t.header.Ticks(e.up.delay) + 1
		e.input = sim.AppendInput(e.input[:0], t.rules, steer(e.seat, tick))
		e.inputs = wire.Inputs{First: tick, Data: e.inputs.Data[:0]}
		e.inputs.Add(e.input, nil)
		packet.Sections, packet.Inputs = packet.Sections|wire.HasInputs, e.inputs
	}
	e.channel.Send(&packet, nil, &e.packet)
}
