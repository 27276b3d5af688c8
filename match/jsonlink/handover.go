package jsonlink

import (
	"encoding/binary"
	"encoding/json"
	"fmt"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/sim"
)

const (
	// A saved state goes to the room a little at a time, so that it never crowds out commands.
	pieceUp, mostMailWithPieces = 1000, 4 << 10
	// pieceDown is well within what a socket may hold unsent.
	pieceDown = 32 << 10
)

// handover carries a relay game's saved states, in pieces: the client's to the
// room, and another player's to the client.
type handover struct {
	// asked is the tick whose state the room wants, or 0. Giving is what has come
	// of it and has yet to go on, and given counts all that has come.
	asked  sim.Tick
	giving []byte
	given  int
	whole  bool
	// getting has a tick while its Data is what the client has yet to be sent.
	getting savedMessage
}

type savedMessage struct {
	Type     string   `json:"type"`
	Tick     sim.Tick `json:"tick"`
	Checksum uint32   `json:"checksum"`
	Data     []byte   `json:"data"`
}

// take acts on the client's message, if it is about a saved state.
func (h *handover) take(l *Link, asked *request) error {
	switch relay := l.room.Rules == nil; {
	case asked.Type == "can_save" && relay:
		l.channel.Post(wire.KindCanSave, nil)
	case asked.Type == "want_saved" && relay:
		l.channel.Post(wire.KindWantSaved, nil)
	case asked.Type != "saved" || !relay:
		return fmt.Errorf("this room takes no message of type %q", asked.Type)
	case h.asked == 0 || asked.Tick != h.asked || h.whole:
		// The room may have asked again, for a later tick.
	case h.given+len(asked.Data) > wire.MaxSavedSize:
		h.asked, h.giving = 0, nil
		return fmt.Errorf("the saved state is over the limit of %d KiB", wire.MaxSavedSize>>10)
	default:
		h.giving, h.given, h.whole = append(h.giving, asked.Data...), h.given+len(asked.Data), len(asked.Data) == 0
	}
	return nil
}

// hear acts on the room's mail, if it is about a saved state.
func (h *handover) hear(l *Link, kind wire.Kind, body []byte) {
	const checksumSize = 4
	if kind == wire.KindSave {
		tick, _ := wire.ParseCount(body)
		*h = handover{asked: sim.Tick(tick), getting: h.getting}
		l.tell(message{Type: "save", Tick: h.asked})
	}
	var snapshot wire.Snapshot
	if kind == wire.KindSnapshot && h.getting.Tick == 0 && snapshot.Parse(body) == nil {
		checksum, saved := binary.LittleEndian.Uint32(snapshot.State), snapshot.State[checksumSize:]
		h.getting = savedMessage{Type: "saved", Tick: snapshot.Tick, Checksum: checksum, Data: append([]byte{}, saved...)}
	}
}

// flush passes on the pieces for which there is room. An empty one is the last.
func (h *handover) flush(l *Link) {
	for h.asked != 0 && (h.whole || len(h.giving) > 0) && l.channel.Unacked()+l.link.UnreadMail() < mostMailWithPieces {
		piece := h.giving[:min(len(h.giving), pieceUp)]
		l.channel.Post(wire.KindSaved, wire.Stamped{Tick: h.asked, Data: piece}.Append(nil))
		if h.giving = h.giving[len(piece):]; len(piece) == 0 {
			h.asked, h.giving = 0, nil
		}
	}
	if piece := h.getting; piece.Tick != 0 && !l.socket.Congested() {
		length := min(len(piece.Data), pieceDown)
		piece.Data, h.getting.Data = piece.Data[:length], piece.Data[length:]
		text, _ := json.Marshal(piece) // It has only numbers and bytes.
		if l.socket.Send(text); length == 0 {
			h.getting = savedMessage{}
		}
	}
}

// turnBack ends the link of a client that has void frames. It can always come
// again from an earlier tick, so it is never stranded.
func (l *Link) turnBack(kept sim.Tick) {
	l.socket.Send(fmt.Appendf(nil, `{"type":"rewind","tick":%d}`, kept))
	l.socket.Send(Closing(match.Refuse(match.CodeHistoryLost, "the frames after tick %d were lost with a server; connect again from there or before", kept)))
	l.link.Drop()
}
