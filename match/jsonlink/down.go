package jsonlink

import (
	"encoding/json"
	"math"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/sim"
)

// framesAtOnce paces the frames that a client has missed.
const framesAtOnce = 500

var presenceNames = [...]string{sim.Absent: "absent", sim.Human: "human", sim.Robot: "bot"}

// message is any message from the server. Its type says which fields it has.
type message struct {
	Type     string          `json:"type"`
	Tick     sim.Tick        `json:"tick,omitempty"`
	Seat     *sim.Seat       `json:"seat,omitempty"`
	Taken    *uint64         `json:"taken,omitempty"`
	Epoch    uint32          `json:"epoch,omitempty"`
	Header   json.RawMessage `json:"header,omitempty"`
	Players  json.RawMessage `json:"players,omitempty"`
	Outcome  json.RawMessage `json:"outcome,omitempty"`
	Inputs   [][]byte        `json:"inputs,omitempty"`
	Presence []string        `json:"presence,omitempty"`
	Commands []command       `json:"commands,omitempty"`
	World    any             `json:"world,omitempty"`
	Event    string          `json:"event,omitempty"`
	Value    any             `json:"value,omitempty"`
	*match.Refusal
}

type command struct {
	Seat sim.Seat `json:"seat"`
	Data []byte   `json:"data"`
	Join bool     `json:"join,omitempty"`
}

func (m *message) encode() []byte {
	text, err := json.Marshal(m)
	if err != nil {
		return Closing(match.Refuse(match.CodeBrokenStream, "the game's %s cannot be written as JSON: %v", m.Type, err))
	}
	return text
}

// Closing is the message that says why a link ends.
func Closing(reason *match.Refusal) []byte {
	return (&message{Type: "closing", Refusal: reason}).encode()
}

func (l *Link) tell(told message) { l.socket.Send(told.encode()) }

// Send takes a packet from the room. The room is trusted, so nothing can fail.
func (l *Link) Send(data []byte) {
	var packet wire.Packet
	if _ = packet.Parse(data); packet.Has(wire.Closing) {
		l.socket.Send(Closing(packet.Reason))
		return
	}
	_ = l.channel.Receive(&packet, math.MaxInt32)
	for kind, body, ok := l.channel.Peek(); ok; kind, body, ok = l.channel.Peek() {
		l.passOnMail(kind, body)
		l.channel.Pop()
	}
	if packet.Has(wire.HasState) {
		l.sendState()
	}
	if packet.Has(wire.HasLog) {
		l.log.Accept(packet.Log, math.MaxInt32)
	}
	l.sendFrames()
}

func (l *Link) passOnMail(kind wire.Kind, body []byte) {
	switch kind {
	case wire.KindWelcome:
		var welcome wire.Welcome
		_ = welcome.Parse(body)
		l.tell(message{Type: "welcome", Seat: &welcome.Seat, Taken: &welcome.Taken, Epoch: welcome.Epoch, Header: welcome.Header})
	case wire.KindRoster:
		l.tell(message{Type: "roster", Players: body})
	case wire.KindNotice:
		l.tell(message{Type: "notice", Value: json.RawMessage(body)})
	case wire.KindOutcome:
		l.outcome = append(l.outcome, body...)
	case wire.KindOutvoted:
		tick, _ := wire.ParseCount(body)
		l.tell(message{Type: "outvoted", Tick: sim.Tick(tick)})
	case wire.KindPresence:
		for seat, driver := range body {
			l.frame.Presence[seat] = sim.Presence(driver)
		}
	case wire.KindDelta:
		l.sendState()
	case wire.KindEvents:
		var stamped wire.Stamped
		_ = stamped.Parse(body)
		for event := range l.room.Rules.SplitEvents(stamped.Data) {
			l.tell(message{Type: "event", Tick: stamped.Tick, Event: l.room.Rules.EventName(event), Value: l.room.State().DecodeEvent(event)})
		}
	default:
		l.handover.hear(l, kind, body)
	}
}

func (l *Link) namePresence() []string {
	names := make([]string, len(l.frame.Presence))
	for seat, presence := range l.frame.Presence {
		names[seat] = presenceNames[presence]
	}
	return names
}

// sendState answers a delta with the room's own copy of where it leads. After a long
// delta that may be a newer state, whose own delta then needs no answer.
func (l *Link) sendState() {
	tick, text := l.link.RenderState(func(state sim.State) []byte {
		return (&message{Type: "state", Tick: state.Tick(), Presence: l.namePresence(), World: state.World()}).encode()
	})
	if tick > l.frame.Tick {
		l.frame.Tick = tick
		l.socket.Send(text)
	}
}

func (l *Link) encodeFrame() []byte {
	told := message{Type: "frame", Tick: l.frame.Tick, Inputs: l.frame.Inputs, Presence: l.namePresence()}
	for _, each := range l.frame.Commands {
		told.Commands = append(told.Commands, command(each))
	}
	return told.encode()
}

func (l *Link) sendFrames() {
	for sent := 0; sent < framesAtOnce && !l.socket.Congested(); {
		record, size := wire.CutRecord(l.log.Unread())
		if size == 0 {
			break
		}
		l.log.Discard(size)
		if _ = l.frame.Apply(record); l.frame.Tick <= l.options.Since {
			continue
		}
		l.socket.Send(l.link.RenderFrame(l.frame.Tick, l.encodeFrame))
		sent++
	}
	if l.outcome != nil && (l.frame.Tick == l.room.Tick() || l.room.Failure() != "") {
		l.tell(message{Type: "outcome", Outcome: l.outcome})
		l.outcome = nil
	}
}
