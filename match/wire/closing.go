package wire

import (
	"encoding/json"

	"github.com/tickwell/tickwell/match"
)

// closingRepeats is how often a closing is sent in datagrams.
const closingRepeats = 3

// SendClosing sends a link's last packet: the Closing section alone, then the
// reason as JSON. It needs no channel, so a server can send it to a client that
// never reached a room.
func SendClosing(sender Sender, reliable bool, reason *match.Refusal) {
	closing := Packet{Sections: Closing}
	// Two strings always marshal.
	text, _ := json.Marshal(reason)
	packet := append(closing.Append(nil), text...)
	for sent := 0; sent == 0 || (sent < closingRepeats && !reliable); sent++ {
		sender.Send(packet)
	}
}

// CheckVersion refuses a client that speaks another version of the protocol.
func CheckVersion(clients int) *match.Refusal {
	if clients != Version {
		return match.Refuse(match.CodeProtocol, "the client speaks protocol %d and the server %d; reload or update the game", clients, Version)
	}
	return nil
}

func parseReason(in *reader) *match.Refusal {
	var reason match.Refusal
	if json.Unmarshal(in.rest(), &reason) != nil {
		in.fail()
	}
	return &reason
}
