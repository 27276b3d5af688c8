package load

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"time"

	"github.com/xtaci/kcp-go/v5"

	"github.com/tickwell/tickwell/bench/internal/peer"
	"github.com/tickwell/tickwell/bench/internal/workload"
)

const (
	// kcpBacklog is two seconds of frames. A loop further behind than that is saturated anyway.
	kcpBacklog = 2 * workload.TickRate
	// kcpSendWindow is a minute of inputs, so that an overloaded server does not block the loop in Write.
	kcpSendWindow = 60 * workload.TickRate
)

// kcpLink uses kcp-go's own client, which owns its socket. Arrival times are therefore taken when a frame
// leaves the library, and byte counts leave out KCP's headers and acknowledgements.
type kcpLink struct {
	*kcp.UDPSession
	deliveries chan delivery
}

// unbatched hides a socket's type from kcp-go, which would otherwise prepare a large recvmmsg batch for
// every packet that a player receives.
type unbatched struct {
	net.PacketConn
}

// DialKCP joins the kcp-go relay. KCP has no handshake, so the first frame is the proof of a seat.
func DialKCP(ctx context.Context, addr string) (Link, error) {
	session, err := OpenKCP(addr, 0)
	if err != nil {
		return nil, err
	}
	link := &kcpLink{UDPSession: session, deliveries: make(chan delivery, kcpBacklog)}
	go link.readFrames()
	if err := link.send(nil, make([]byte, workload.InputSize)); err != nil {
		return nil, errors.Join(err, link.Close())
	}
	select {
	case <-link.deliveries:
		return link, nil
	case <-ctx.Done():
		return nil, errors.Join(ctx.Err(), link.Close())
	}
}

// OpenKCP opens a session in fast mode, with as many FEC shards as its server has.
func OpenKCP(addr string, shards int) (*kcp.UDPSession, error) {
	server, err := net.ResolveUDPAddr("udp4", addr)
	if err != nil {
		return nil, err
	}
	conn, err := net.ListenUDP("udp4", &net.UDPAddr{IP: server.IP})
	if err != nil {
		return nil, err
	}
	const closeWithSession = true
	session, err := kcp.NewConn4(rand.Uint32(), server, nil, shards, shards, closeWithSession, unbatched{conn})
	if err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	peer.UseFastMode(session)
	session.SetWindowSize(kcpSendWindow, kcp.IKCP_WND_RCV)
	return session, nil
}

func (l *kcpLink) readFrames() {
	defer close(l.deliveries)
	buffer := make([]byte, workload.MaxMessageSize)
	for {
		size, err := l.Read(buffer)
		if err != nil {
			return
		}
		got := delivery{arrival: time.Now(), bytes: size}
		got.addFrame(buffer[:size])
		select {
		case l.deliveries <- got:
		default:
		}
	}
}

func (l *kcpLink) send(_ *scratch, input []byte) error {
	_, err := l.Write(input)
	return err
}

func (l *kcpLink) receive(*scratch) (delivery, error) {
	select {
	case got, open := <-l.deliveries:
		if !open {
			return delivery{}, io.EOF
		}
		return got, nil
	default:
		return delivery{}, nil
	}
}
