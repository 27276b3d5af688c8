package native

import (
	"context"
	"net"
	"net/netip"
	"time"

	"github.com/tickwell/tickwell/internal/sock"
)

// udpBatch is above the usual one datagram per update, so that one system call
// both reads it and shows that there is no other.
const udpBatch = 3

type udpSocket struct{ port sock.Port }

func (h *Host) dialUDP(ctx context.Context, address string) (openSocket, error) {
	conn, err := new(net.Dialer).DialContext(ctx, "udp", address)
	if err != nil {
		return nil, err
	}
	port, err := h.layer.Port(conn.(*net.UDPConn), udpBatch)
	return udpSocket{port}, err
}

func (s udpSocket) Receive() (message []byte, arrived time.Duration, err error) {
	if datagram := s.port.Next(); datagram != nil {
		return datagram.Data, datagram.Arrived, nil
	}
	return nil, 0, nil
}

func (s udpSocket) Send(message []byte) {
	s.port.SendTo(netip.AddrPort{}, message)
	s.port.Flush()
}

func (s udpSocket) Close()   { s.port.Close() }
func (s udpSocket) abandon() { s.port.Close() }
