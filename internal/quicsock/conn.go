// Package quicsock is a WebTransport session's datagrams as a socket that never
// blocks, and the certificates that let a browser open one to any server.
package quicsock

import (
	"bytes"
	"time"

	"github.com/quic-go/webtransport-go"

	"github.com/tickwell/tickwell/internal/sock"
)

const (
	// A datagram that finds its queue full is dropped, as the network might.
	queuedIn  = 64
	queuedOut = 32
	// closeGrace lets the last datagrams leave before the session is closed.
	closeGrace = 200 * time.Millisecond
)

// Conn is one session. Use it from one goroutine at a time.
type Conn struct {
	session *webtransport.Session
	in      chan sock.Datagram
	out     chan []byte
	closed  bool
	// err is set before in is closed.
	err error
}

// Wrap takes over a session. It writes from a goroutine of its own, because
// QUIC blocks a sender that gets ahead of its congestion window.
func Wrap(session *webtransport.Session) *Conn {
	conn := &Conn{session: session, in: make(chan sock.Datagram, queuedIn), out: make(chan []byte, queuedOut)}
	go conn.keepReading()
	go conn.keepWriting()
	return conn
}

func (c *Conn) keepReading() {
	defer close(c.in)
	for c.err == nil {
		var data []byte
		if data, c.err = c.session.ReceiveDatagram(c.session.Context()); len(data) > 0 && len(c.in) < cap(c.in) {
			c.in <- sock.Datagram{Data: data, Arrived: sock.Now()}
		}
	}
}

func (c *Conn) keepWriting() {
	for data := range c.out {
		// If the session has failed, reading reports it.
		_ = c.session.SendDatagram(data)
	}
}

// Receive returns nil if nothing is waiting, and an error once the session is over.
func (c *Conn) Receive() (datagram []byte, arrived time.Duration, err error) {
	select {
	case next, open := <-c.in:
		if !open {
			return nil, 0, c.err
		}
		return next.Data, next.Arrived, nil
	default:
		return nil, 0, nil
	}
}

// Send copies a datagram.
func (c *Conn) Send(datagram []byte) {
	if !c.closed && len(c.out) < cap(c.out) {
		c.out <- bytes.Clone(datagram)
	}
}

// Close ends the session shortly.
func (c *Conn) Close() {
	if !c.closed {
		c.closed = true
		close(c.out)
		time.AfterFunc(closeGrace, func() { _ = c.session.CloseWithError(0, "") })
	}
}
