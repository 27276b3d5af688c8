package seal

import (
	"crypto/rand"
	"encoding/binary"

	"github.com/tickwell/tickwell/match/wire"
)

// Client is a player's end of one sealed connection.
type Client struct {
	socket  wire.Sender
	secret  []byte
	hello   []byte
	session session
	buf     []byte
}

// NewClient prepares a connection. Nothing is sent until Send is called.
func NewClient(socket wire.Sender, ticket string, secret []byte) *Client {
	hello := make([]byte, helloPrefix)
	hello[0], hello[1] = kindHello, wire.Version
	// Read never fails.
	_, _ = rand.Read(hello[2:])
	hello = append(hello, ticket...)
	return &Client{socket: socket, secret: secret, hello: append(hello, prove(secret, hello, nil)...)}
}

// Open reports whether the server has answered.
func (c *Client) Open() bool { return c.session.aead != nil }

// Send seals a packet. Until the connection is open it sends the hello in its
// place: the packet counts as lost, and its sender's retries are the hello's.
func (c *Client) Send(packet []byte) {
	if !c.Open() {
		c.socket.Send(c.hello)
		return
	}
	c.send(kindData, packet)
}

func (c *Client) send(kind byte, payload []byte) {
	c.buf = c.session.seal(c.buf[:0], kind, payload)
	c.socket.Send(c.buf)
}

// Receive opens a datagram in place. It returns nil for all but an authentic,
// new packet.
func (c *Client) Receive(datagram []byte) (packet []byte) {
	if !c.Open() {
		random := c.hello[2:helloPrefix]
		if len(datagram) == acceptSize && datagram[0] == kindAccept && proven(c.secret, datagram, random) {
			c.session = newSession(clientSide, c.secret, random, datagram[:acceptSize-proofSize])
			c.hello = nil
		}
		return nil
	}
	if !isSealed(datagram) || binary.LittleEndian.Uint32(datagram[1:]) != c.session.id {
		return nil
	}
	payload, _, err := c.session.open(datagram)
	if err == nil && datagram[0] == kindChallenge {
		c.send(kindResponse, payload)
	}
	if err != nil || datagram[0] != kindData {
		return nil
	}
	return payload
}
