package load

import (
	"context"
	"net"

	"github.com/tickwell/tickwell/bench/internal/rawsock"
	"github.com/tickwell/tickwell/bench/internal/sealed"
)

type sealedLink struct {
	rawsock.Stamped
	channel *sealed.Channel
}

// DialSealedUDP joins the UDP floor.
func DialSealedUDP(ctx context.Context, addr string) (Link, error) {
	var ticket sealed.Ticket
	if err := Call(ctx, joinClient, "http://"+addr, "", struct{}{}, &ticket); err != nil {
		return nil, err
	}
	channel, err := sealed.NewChannel(ticket, sealed.Player)
	if err != nil {
		return nil, err
	}
	conn, err := net.Dial("udp4", addr)
	if err != nil {
		return nil, err
	}
	socket, err := rawsock.DetachStamped(conn)
	if err != nil {
		return nil, err
	}
	return &sealedLink{Stamped: socket, channel: channel}, nil
}

func (l *sealedLink) send(scratch *scratch, input []byte) error {
	scratch.outgoing = l.channel.Seal(scratch.outgoing, input)
	return l.Send(scratch.outgoing)
}

func (l *sealedLink) receive(scratch *scratch) (delivery, error) {
	packet, arrival, err := l.ReceiveStamped(scratch.received[:])
	if len(packet) == 0 {
		return delivery{}, err
	}
	frame, err := l.channel.Open(packet)
	if err != nil {
		return delivery{}, err
	}
	got := delivery{arrival: arrival, bytes: len(packet)}
	got.addFrame(frame)
	return got, nil
}
