package seal

import (
	"bytes"
	"crypto/rand"
	"net/netip"
)

// Peer is the server's end of one connection, and a room.Conn.
type Peer struct {
	port      *Port
	session   session
	address   netip.AddrPort
	receiver  Receiver
	handshake *handshake
	move      *move
}

// move is an address that a peer's newest datagram came from. The peer goes
// there only once it has answered a challenge, so that nobody can turn a
// stream of frames on a third party.
type move struct {
	to        netip.AddrPort
	challenge [challengeSize]byte
	// credit is the bytes received from there, less those sent.
	credit int
}

// Send seals a packet and sends it.
func (p *Peer) Send(packet []byte) { p.sendTo(p.address, kindData, packet) }

// Reliable is false: datagrams get lost.
func (p *Peer) Reliable() bool { return false }

// Congested is false: a datagram that cannot leave is dropped.
func (p *Peer) Congested() bool { return false }

// Close forgets the connection.
func (p *Peer) Close() { delete(p.port.peers, p.session.id) }

func (p *Peer) sendTo(to netip.AddrPort, kind byte, payload []byte) {
	port := p.port
	port.buf = p.session.seal(port.buf[:0], kind, payload)
	port.owner.SendTo(to, port.buf)
}

func (p *Peer) considerMove(from netip.AddrPort, kind byte, payload []byte) {
	if p.move == nil || p.move.to != from {
		p.move = &move{to: from}
		// Read never fails.
		_, _ = rand.Read(p.move.challenge[:])
	}
	if kind == kindResponse && bytes.Equal(payload, p.move.challenge[:]) {
		p.address, p.move = from, nil
		return
	}
	if p.move.credit += Overhead + len(payload); p.move.credit >= Overhead+challengeSize {
		p.move.credit -= Overhead + challengeSize
		p.sendTo(from, kindChallenge, p.move.challenge[:])
	}
}
