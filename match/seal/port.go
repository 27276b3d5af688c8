package seal

import (
	"bytes"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"net/netip"
	"slices"
	"time"

	"github.com/tickwell/tickwell/match"
)

const (
	// handshakeLife is how long an accept waits for the client's first packet.
	handshakeLife = 5 * time.Second
	// A ticket's newest handshakes push out its oldest.
	maxHandshakesPerTicket = 4
	// maxHandshakeTickets bounds them all. Any ticket then makes way, so that a hoard of
	// old ones cannot keep players out.
	maxHandshakeTickets = 16 << 10
)

// Owner is the server around a Port.
type Owner interface {
	// Secret returns the secret of a ticket that this server would have issued.
	Secret(ticket string) []byte
	// Connect is called once a client has proved its secret and its address.
	// If it returns nil, it has closed the peer.
	Connect(ticket string, protocol int, peer *Peer) Receiver
	// SendTo copies a datagram to be sent.
	SendTo(to netip.AddrPort, datagram []byte)
}

// Receiver takes a connection's packets.
type Receiver interface {
	Receive(packet []byte, arrived time.Duration)
}

// Port is the server's end of all the connections on one UDP socket. It finds
// them by id, so a client's address may change.
type Port struct {
	owner      Owner
	counters   *match.Counters
	peers      map[uint32]*Peer
	handshakes map[string][]*Peer
	buf        []byte
}

// NewPort returns a port with no connections.
func NewPort(owner Owner, counters *match.Counters) *Port {
	return &Port{owner: owner, counters: counters, peers: map[uint32]*Peer{}, handshakes: map[string][]*Peer{}}
}

// handshake is a peer that has not yet sent a sealed packet.
type handshake struct {
	ticket   string
	protocol int
	random   []byte
	accept   []byte
	expires  time.Duration
}

// IsHello reports whether a datagram asks for a connection. One that is shorter than its
// answer does not, since an unproven address gets no more bytes than it sent.
func IsHello(datagram []byte) bool {
	return len(datagram) >= max(acceptSize, helloPrefix+proofSize) && datagram[0] == kindHello
}

// Receive takes a datagram, which it may overwrite.
func (p *Port) Receive(datagram []byte, from netip.AddrPort, arrived time.Duration) {
	switch {
	case len(datagram) > MaxDatagram:
		p.counters.Add(match.Oversized, 1)
	case isSealed(datagram):
		p.receiveSealed(datagram, from, arrived)
	case IsHello(datagram):
		p.receiveHello(datagram, from, arrived)
	default:
		p.counters.Add(match.Malformed, 1)
	}
}

func (p *Port) receiveSealed(datagram []byte, from netip.AddrPort, arrived time.Duration) {
	peer := p.peers[binary.LittleEndian.Uint32(datagram[1:])]
	if peer == nil {
		p.counters.Add(match.Stray, 1)
		return
	}
	payload, newest, err := peer.session.open(datagram)
	switch {
	case errors.Is(err, errReplayed):
		p.counters.Add(match.Replayed, 1)
		return
	case err != nil:
		p.counters.Add(match.Forged, 1)
		return
	case peer.handshake != nil && !p.connect(peer, from):
		return
	}
	if from != peer.address && newest {
		peer.considerMove(from, datagram[0], payload)
	}
	if datagram[0] == kindData {
		peer.receiver.Receive(payload, arrived)
	}
}

// connect ends a handshake. The key came from an accept that went to the
// peer's address, so a sealed packet from there proves the address.
func (p *Port) connect(peer *Peer, from netip.AddrPort) bool {
	if from != peer.address {
		return false
	}
	done := peer.handshake
	peer.handshake = nil
	p.dropHandshakes(done.ticket, func(other *Peer) bool { return other == peer })
	peer.receiver = p.owner.Connect(done.ticket, done.protocol, peer)
	return peer.receiver != nil
}

func (p *Port) receiveHello(hello []byte, from netip.AddrPort, now time.Duration) {
	ticket, random := string(hello[helloPrefix:len(hello)-proofSize]), hello[2:helloPrefix]
	secret := p.owner.Secret(ticket)
	if !proven(secret, hello, nil) {
		p.counters.Add(match.Forged, 1)
		return
	}
	pending := p.handshakes[ticket]
	for _, peer := range pending {
		if peer.address == from && bytes.Equal(peer.handshake.random, random) {
			p.owner.SendTo(from, peer.handshake.accept)
			return
		}
	}
	if len(pending) == 0 && len(p.handshakes) >= maxHandshakeTickets {
		p.counters.Add(match.TooFrequent, 1)
		for other := range p.handshakes {
			p.dropHandshakes(other, func(*Peer) bool { return true })
			break
		}
	}
	if len(pending) == maxHandshakesPerTicket {
		oldest := pending[0]
		p.dropHandshakes(ticket, func(peer *Peer) bool { return peer == oldest })
	}
	accept := p.newAccept()
	peer := &Peer{port: p, address: from, session: newSession(serverSide, secret, random, accept)}
	peer.handshake = &handshake{
		ticket: ticket, protocol: int(hello[1]), random: slices.Clone(random),
		accept: append(accept, prove(secret, accept, random)...), expires: now + handshakeLife,
	}
	p.peers[peer.session.id], p.handshakes[ticket] = peer, append(p.handshakes[ticket], peer)
	p.owner.SendTo(from, peer.handshake.accept)
}

// newAccept draws an unused id and the server's random.
func (p *Port) newAccept() []byte {
	accept := make([]byte, acceptSize-proofSize)
	for accept[0] = kindAccept; ; {
		// Read never fails.
		_, _ = rand.Read(accept[1:])
		if p.peers[binary.LittleEndian.Uint32(accept[1:])] == nil {
			return accept
		}
	}
}

// dropHandshakes takes peers off a ticket's list, and forgets those of them
// that have not connected.
func (p *Port) dropHandshakes(ticket string, drop func(*Peer) bool) {
	p.handshakes[ticket] = slices.DeleteFunc(p.handshakes[ticket], func(peer *Peer) bool {
		dropped := drop(peer)
		if dropped && peer.handshake != nil {
			peer.Close()
		}
		return dropped
	})
	if len(p.handshakes[ticket]) == 0 {
		delete(p.handshakes, ticket)
	}
}

// Expire forgets handshakes that were never finished. Call it now and then.
func (p *Port) Expire(now time.Duration) {
	for ticket := range p.handshakes {
		p.dropHandshakes(ticket, func(peer *Peer) bool { return now > peer.handshake.expires })
	}
}
