package loop

import (
	"net/netip"

	"github.com/tickwell/tickwell/match/room"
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
	if refusal == nil {
		refusal = o.config.AdmitLink(place)
	}
	if refusal != nil {
		o.config.Counters.Refused(refusal.Code)
		room.Refuse(peer, refusal)
	} else if link := o.join(place, peer); link != nil {
		return link
	}
	return nil
}
