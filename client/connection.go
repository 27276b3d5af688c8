package client

import (
	"encoding/json"
	"strings"
	"time"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/api"
	"github.com/tickwell/tickwell/match/player"
	"github.com/tickwell/tickwell/match/seal"
	"github.com/tickwell/tickwell/match/wire"
)

const (
	// silentAfter gives up on a link. A room sends at least once a second.
	silentAfter = 3 * time.Second
	// openAfter allows for the round trips of TCP, TLS and the upgrade.
	openAfter = 6 * time.Second
	// blockedAfter is how long UDP may go with no answer at all to its hellos.
	blockedAfter = time.Second
)

// connection is one attempt at a link to a room.
type connection struct {
	player    *player.Player
	socket    Socket
	transport Transport
	// sealed is nil except over UDP.
	sealed   *seal.Client
	deadline time.Duration
	// answered is set once anything authentic has come from the server.
	answered bool
}

func (c *Client) connect(ticket *api.Ticket, transport Transport, player *player.Player, now time.Duration) *connection {
	conn := &connection{player: player, transport: transport, deadline: now + openAfter}
	if transport == UDP {
		conn.socket = c.host.Dial(UDP, c.udpAddress(ticket))
		conn.sealed, conn.deadline = seal.NewClient(conn.socket, ticket.Ticket, ticket.Secret), now+blockedAfter
		player.Attach(conn.sealed, false, now)
		return conn
	}
	conn.socket = c.host.Dial(WebSocket, c.webSocketURL(ticket))
	// A string and bytes always marshal.
	hello, _ := json.Marshal(api.Hello{Protocol: wire.Version, Ticket: ticket.Ticket, Secret: ticket.Secret})
	conn.socket.Send(hello)
	player.Attach(conn.socket, true, now)
	return conn
}

func (c *Client) webSocketURL(ticket *api.Ticket) string {
	if strings.HasPrefix(ticket.WebSocket, "/") {
		return "ws" + strings.TrimPrefix(c.url, "http") + ticket.WebSocket
	}
	return ticket.WebSocket
}

func (c *Client) udpAddress(ticket *api.Ticket) string {
	if !strings.HasPrefix(ticket.UDP, ":") {
		return ticket.UDP
	}
	_, host, _ := strings.Cut(c.url, "://")
	host, _, _ = strings.Cut(host, "/")
	if colon := strings.LastIndexByte(host, ':'); colon > strings.LastIndexByte(host, ']') {
		host = host[:colon]
	}
	return host + ticket.UDP
}

// update hands the player all that has arrived. A refusal ends the connection.
func (c *connection) update(now time.Duration) *match.Refusal {
	for {
		message, arrived, err := c.socket.Receive()
		switch {
		case err != nil:
			return match.Refuse(match.CodeUnreachable, "the connection closed: %v", err)
		case message == nil && now > c.deadline:
			return match.Refuse(match.CodeSilent, "the server stopped answering")
		case message == nil:
			return nil
		}
		if c.sealed != nil {
			if message = c.open(message, now); message == nil {
				continue
			}
		}
		c.answered, c.deadline = true, now+silentAfter
		if refusal := c.player.Receive(message, arrived); refusal != nil {
			return refusal
		}
	}
}

func (c *connection) open(datagram []byte, now time.Duration) (packet []byte) {
	packet = c.sealed.Receive(datagram)
	if !c.answered && c.sealed.Open() {
		// The player's greeting went unsent while the hellos took its place.
		c.answered, c.deadline = true, now+silentAfter
		c.player.Attach(c.sealed, false, now)
	}
	return packet
}

func (c *connection) close() {
	c.player.Detach()
	c.socket.Close()
}
