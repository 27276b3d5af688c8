package loop

import (
	"net/netip"

	"github.com/tickwell/tickwell/internal/sock"
	"github.com/tickwell/tickwell/match/seal"
	"github.com/tickwell/tickwell/match/wire"
)

// udpOwner is the loop as its seal.Port sees it.
type udpOwner struct{ *Loop }

func (o udpOwner) Secret(ticket string) []byte { return o.config.Authority.Secret(ticket) }

func (o udpOwner) SendTo(to netip.AddrPort, datagram []byte) { o.config.UDP.SendTo(to, datagram) }

func (o udpOwner) Connect(ticket string, protocol int, peer *seal.Peer) seal.Receiver {
	place, refusal := o.config.Authority.CheckTicket(ticket, o.Secret(ticket))
	if refusal == nil {
		refusal = wire.CheckVersion(protocol)
	}
	var hosted *hostedRoom
	if refusal == nil {
		hosted, refusal = o.find(place)
	}
	if refusal != nil {
		peer.Send(wire.AppendClosing(nil, refusal))
		peer.Close()
		return nil
	}
	return hosted.Join(place.Seat, udpConn{peer}, sock.Now())
}

// udpConn is a room.Conn.
type udpConn struct{ *seal.Peer }

func (udpConn) Reliable() bool  { return false }
func (udpConn) Congested() bool { return false }
