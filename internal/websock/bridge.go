package websock

import (
	"net"
	"os"
)

// Bridge sits under a tls.Conn. During the handshakes it is the TCP connection.
// Once a Conn has adopted it, it reads without blocking and takes every write
// whole, since one short write would ruin the TLS stream.
type Bridge struct {
	*net.TCPConn
	// Closed, if set, is called when the Conn that has adopted it is.
	Closed  func()
	adopted *Conn
}

// bridged is a Bridge, or what embeds one.
type bridged interface{ bridge() *Bridge }

func (b *Bridge) bridge() *Bridge { return b }

// Read reports an empty socket as a timeout, which TLS recovers from.
func (b *Bridge) Read(buf []byte) (int, error) {
	if b.adopted == nil {
		return b.TCPConn.Read(buf)
	}
	count, err := b.adopted.readRaw(buf)
	if count == 0 && err == nil {
		err = os.ErrDeadlineExceeded
	}
	return count, err
}

func (b *Bridge) Write(data []byte) (int, error) {
	if b.adopted == nil {
		return b.TCPConn.Write(data)
	}
	b.adopted.writeRaw(data)
	return len(data), nil
}

// Listener puts a Bridge around each connection.
type Listener struct{ *net.TCPListener }

// Accept is part of net.Listener.
func (l Listener) Accept() (net.Conn, error) {
	conn, err := l.AcceptTCP()
	if err != nil {
		return nil, err
	}
	return &Bridge{TCPConn: conn}, nil
}
