// Package jsonlink lets a client with no SDK play a relay or a state room in
// JSON, as docs/protocol.md specifies. It stands between the client's WebSocket
// and the room, and speaks the binary protocol on the client's behalf.
package jsonlink

import (
	"encoding/json"
	"time"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/room"
	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/sim"
)

// Options come from the client's hello.
type Options struct {
	// Since is the last frame that a returning relay client has.
	Since sim.Tick
	// Epoch is the one in which it got that frame, or 0 if it does not say.
	Epoch uint32
}

// Link is a room.Conn that turns packets into JSON messages, and back.
type Link struct {
	options Options
	socket  room.Conn
	room    *room.Room
	link    *room.Link
	channel wire.Channel
	packet  []byte
	now     time.Duration

	// log holds the frames after frame that have not been passed on.
	log   wire.Inbox
	frame wire.Frame
	// outcome waits for the frames before it.
	outcome json.RawMessage

	// input is for the next tick, if hasInput is set.
	input    []byte
	hasInput bool
	inputs   wire.Inputs
	// heard is set if the client has spoken since the last packet to the room.
	heard bool
	// allowance is how many more messages the client may send for now.
	allowance int

	handover handover
}

// New wraps a socket, whose messages are text. Join it to a room, then Attach.
func New(socket room.Conn, options Options) *Link {
	return &Link{options: options, socket: socket, allowance: messageBurst, heard: true}
}

// Attach completes the link.
func (l *Link) Attach(joined *room.Room, link *room.Link) {
	header := &joined.Header
	l.room, l.link, l.frame = joined, link, wire.NewFrame(len(header.Players), header.InputSize)
	l.channel.Open(toRoom{l}, true, wire.MaxUpstream)
	switch {
	case header.Mode == match.Lockstep || header.Mode == match.Rollback:
		l.socket.Send(Closing(match.Refuse(match.CodeUnknownMode, "JSON is for relay and state rooms, and this one is in %s", header.Mode)))
		link.Drop()
	case header.Mode == match.Relay && l.options.Epoch != 0:
		if kept, _ := joined.KeptOf(l.options.Epoch); l.options.Since > kept && l.options.Epoch != joined.Epoch() {
			l.turnBack(kept)
		}
	}
}

// Reliable is part of room.Conn.
func (l *Link) Reliable() bool { return true }

// Congested is part of room.Conn. It holds while old frames are being passed on.
func (l *Link) Congested() bool {
	_, waiting := wire.CutRecord(l.log.Unread())
	return waiting > 0 || l.socket.Congested()
}

// Close is part of room.Conn.
func (l *Link) Close() { l.socket.Close() }

// Flush passes on what has gathered, in both directions. Call it after reading
// the socket, just before each of the room's turns.
func (l *Link) Flush(now time.Duration) {
	if l.link.Closed() {
		return
	}
	l.allowance = min(messageBurst, l.allowance+messagesPerTurn)
	l.sendFrames()
	l.handover.flush(l)
	// A packet is a sign of life. A spectator has nothing to say, so for one it
	// is enough that it reads.
	if l.now = now; l.heard || (l.link.Seat() == sim.NoSeat && !l.socket.Congested()) {
		l.sendUp()
	}
}

func (l *Link) sendUp() {
	var packet wire.Packet
	if l.hasInput {
		l.inputs = wire.Inputs{First: l.room.Tick() + 1, Data: l.inputs.Data[:0]}
		l.inputs.Add(l.input, nil)
		packet.Sections, packet.Inputs, l.hasInput = wire.HasInputs, l.inputs, false
	}
	l.heard = false
	for l.channel.Send(&packet, nil, &l.packet); l.channel.Unacked() > 0; {
		l.channel.Send(&wire.Packet{}, nil, &l.packet)
	}
}

type toRoom struct{ *Link }

func (t toRoom) Send(packet []byte) { t.link.Receive(packet, t.now) }
