// Package api is the JSON of the HTTP API, which leads to a seat in a room. A
// refusal has a status of 400 or more and a match.Refusal as its body.
package api

import (
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/sim"
)

// The paths. All but the last two take a POST.
const (
	// PathGuest takes a Guest and answers with an Identity.
	PathGuest = "/v1/guest"
	// PathQueue takes a Request, and answers with a Ticket once there is a match.
	PathQueue = "/v1/queue"
	// PathJoin takes a Join and answers with a Ticket.
	PathJoin = "/v1/join"
	// PathResume takes a Resume and answers with a new Ticket for the same seat.
	PathResume = "/v1/resume"
	// PathReplays, with a match's id after it, is that match's replay.
	PathReplays = "/v1/replays/"
	// PathPlay is the WebSocket, whose first message is a Hello.
	PathPlay = "/v1/play"
)

// Limits on what a client sends.
const (
	// MaxName counts characters.
	MaxName = 32
	// MaxJoinData counts bytes.
	MaxJoinData = 512
	// MaxVersion counts the bytes of a version or a content hash.
	MaxVersion = 64
)

// Guest asks for a new identity.
type Guest struct {
	// Name is made up by the server if it is empty.
	Name string `json:"name,omitempty"`
}

// Identity is a signed-in player. Its token goes in later requests, as
// "Authorization: Bearer TOKEN".
type Identity struct {
	Player string `json:"player"`
	Name   string `json:"name"`
	Token  string `json:"token"`
}

// Request asks for a quick match. A player who holds a seat in a running match
// of the same game and mode gets that seat back.
type Request struct {
	match.Game
	// Mode is the server's choice if it is empty.
	Mode match.Mode `json:"mode,omitempty"`
	// Data reaches every client, and the rules, as sim.Player.Data.
	Data []byte `json:"data,omitempty"`
	// Left is a match whose seat the player does not want back.
	Left string `json:"left,omitempty"`
}

// Join asks for a free seat in a running match, or to watch it.
type Join struct {
	match.Game
	Match    string `json:"match"`
	Spectate bool   `json:"spectate,omitempty"`
	Data     []byte `json:"data,omitempty"`
}

// Resume asks for the seat that the player holds in a match.
type Resume struct {
	Match string `json:"match"`
}

// Ticket admits its holder to one seat.
type Ticket struct {
	Match string   `json:"match"`
	Seat  sim.Seat `json:"seat"`
	// Ticket may cross the network in the clear. Secret proves it, and keys UDP.
	Ticket string `json:"ticket"`
	Secret []byte `json:"secret"`
	// WebSocket is a URL, which may be relative to the API's.
	WebSocket string `json:"websocket"`
	// UDP is host:port, where an empty host is the API's.
	UDP string `json:"udp"`
	// WebTransport is an https URL, or one from its ":port" on for the API's host.
	// Its fragment, if any, lists the SHA-256 of the certificates to trust.
	WebTransport string `json:"webtransport"`
}

// HelloPrefix starts a Hello that is sent as a datagram, and no packet.
const HelloPrefix = `{"protocol"`

// Hello opens a WebSocket or a WebTransport link.
type Hello struct {
	Protocol int    `json:"protocol"`
	Ticket   string `json:"ticket"`
	Secret   []byte `json:"secret"`
	// Since is the last frame that a returning JSON client of a relay has.
	Since sim.Tick `json:"since,omitempty"`
}
