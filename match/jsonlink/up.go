package jsonlink

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/sim"
)

// A client may send an input for each picture that it draws, and save up for the
// burst that follows a stall in TCP.
const (
	messagesPerTurn = 16
	messageBurst    = 512
	// A message counts once more for each longMessage bytes, which take as long to parse,
	// besides the data that the room takes from it.
	longMessage = 128
)

// request is any message from the client. Its type says which fields count.
type request struct {
	Type string `json:"type"`
	// Data is a relay's input or command, and Value a state room's.
	Data     []byte          `json:"data"`
	Value    json.RawMessage `json:"value"`
	Command  string          `json:"command"`
	Tick     sim.Tick        `json:"tick"`
	Checksum uint32          `json:"checksum"`
	Winner   *int            `json:"winner"`
}

// Receive takes a message from the client. A bad one is answered with an error,
// and the link goes on.
func (l *Link) Receive(text []byte, arrived time.Duration) {
	if l.link.Closed() {
		return
	}
	if l.allowance <= 0 {
		l.room.Counters.Add(match.TooFrequent, 1)
		return
	}
	l.now, l.heard = arrived, true
	var asked request
	err := json.Unmarshal(text, &asked)
	if err == nil {
		err = l.act(&asked)
	}
	size := len(text)
	if err == nil {
		size -= base64.StdEncoding.EncodedLen(len(asked.Data))
	} else {
		l.room.Counters.Add(match.Malformed, 1)
		l.complain(match.Refuse(match.CodeBadRequest, "%v", err))
	}
	if l.allowance -= 1 + size/longMessage; l.allowance <= 0 {
		l.complain(match.Refuse(match.CodeTooFrequent, "messages beyond %d a turn are being dropped", messagesPerTurn))
	}
}

func (l *Link) complain(refusal *match.Refusal) {
	if !l.socket.Congested() {
		l.tell(message{Type: "error", Refusal: refusal})
	}
}

func (l *Link) act(asked *request) error {
	relay := l.room.Rules == nil
	switch {
	case asked.Type == "leave":
		l.sendUp()
		wire.SendClosing(toRoom{l}, true, &match.Refusal{Code: match.CodeLeft})
	case l.link.Seat() == sim.NoSeat:
		return errors.New("a spectator can only leave")
	case asked.Type == "input":
		return l.takeInput(asked)
	case l.channel.Unacked()+l.link.UnreadMail() > wire.MaxWaitingCommands:
		return errors.New("too many commands are waiting for the room; send it again later")
	case asked.Type == "command":
		return l.takeCommand(asked)
	case asked.Type == "checksum" && relay:
		vote := wire.Stamped{Tick: max(0, asked.Tick), Data: binary.LittleEndian.AppendUint32(nil, asked.Checksum)}
		if !wire.IsVoted(&l.room.Header, vote.Tick) {
			return fmt.Errorf("checksums are for ticks that are a multiple of %d", l.room.Header.TickRate)
		}
		l.channel.Post(wire.KindChecksum, vote.Append(nil))
	case asked.Type == "finish" && relay:
		if asked.Winner == nil {
			return errors.New(`"finish" needs a "winner"`)
		}
		if err := l.room.Header.CheckWinner(*asked.Winner); err != nil {
			return err
		}
		l.channel.PostCount(wire.KindWinner, uint64(*asked.Winner+1))
	default:
		return l.handover.take(l, asked)
	}
	return nil
}

// payload returns the bytes of an input or a command.
func (l *Link) payload(asked *request, limit int, encode func() ([]byte, error)) ([]byte, error) {
	switch rules := l.room.Rules; {
	case rules == nil && asked.Data == nil:
		return nil, errors.New(`a relay takes "data", in base64`)
	case rules == nil && len(asked.Data) > limit:
		return nil, fmt.Errorf("the data has %d bytes, and the limit is %d", len(asked.Data), limit)
	case rules == nil:
		return asked.Data, nil
	case asked.Value == nil:
		return nil, errors.New(`a state room takes "value", as an object`)
	}
	return encode()
}

func (l *Link) takeInput(asked *request) error {
	rules := l.room.Rules
	input, err := l.payload(asked, sim.MaxInputSize, func() ([]byte, error) { return rules.InputFromJSON(asked.Value) })
	if err != nil {
		return err
	}
	if l.hasInput && rules != nil {
		rules.MergeTaps(input, l.input)
	}
	l.input, l.hasInput = input, true
	return nil
}

func (l *Link) takeCommand(asked *request) error {
	data, err := l.payload(asked, wire.MaxCommandSize, func() ([]byte, error) {
		return l.room.Rules.CommandFromJSON(asked.Command, asked.Value)
	})
	if err == nil {
		l.channel.Post(wire.KindCommand, data)
	}
	return err
}
