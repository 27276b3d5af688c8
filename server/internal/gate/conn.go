package gate

import (
	"container/list"
	"context"
	"crypto/tls"
	"io"
	"net"
	"slices"
	"sync/atomic"
	"time"

	"github.com/tickwell/tickwell/internal/websock"
)

// A client must take each piece of an answer in time, however long the whole takes.
const (
	writePiece  = 64 << 10
	writeWithin = time.Minute
)

// Conn is a TCP connection that has passed a gate. It waits on its client, and may be closed
// to make room, except from Hold until the next write, and after Keep.
type Conn struct {
	*websock.Bridge
	gate *Gate
	kept atomic.Bool

	// These belong to the gate's lock. Place is nil unless it is waiting.
	place     *list.Element
	weight    int
	forgotten bool
}

type listener struct {
	*net.TCPListener
	gate *Gate
}

// Listen puts a port behind the gate. Its connections can be adopted as WebSockets.
func (g *Gate) Listen(port *net.TCPListener) net.Listener { return listener{port, g} }

func (l listener) Accept() (net.Conn, error) {
	for {
		accepted, err := l.AcceptTCP()
		if err != nil {
			return nil, err
		}
		conn := &Conn{Bridge: &websock.Bridge{TCPConn: accepted}, gate: l.gate}
		if conn.Closed = conn.release; l.gate.admit(conn) {
			return conn, nil
		}
		_ = accepted.Close()
	}
}

type connKey struct{}

// ConnContext is for an http.Server, so that Hold and Keep find a request's connection.
func ConnContext(ctx context.Context, conn net.Conn) context.Context {
	if secure, ok := conn.(*tls.Conn); ok {
		conn = secure.NetConn()
	}
	return context.WithValue(ctx, connKey{}, conn)
}

// Hold says that a request has been read whole, so that now its client waits on the server.
func Hold(request context.Context) {
	if conn, ok := request.Value(connKey{}).(*Conn); ok {
		conn.gate.mutex.Lock()
		defer conn.gate.mutex.Unlock()
		conn.stopWaiting()
	}
}

// Keep says that a request's connection is now a player's link.
func Keep(request context.Context) {
	switch conn := request.Value(connKey{}).(type) {
	case *Conn:
		conn.gate.mutex.Lock()
		defer conn.gate.mutex.Unlock()
		if conn.stopWaiting(); !conn.kept.Swap(true) && !conn.forgotten {
			conn.gate.unseated--
		}
	case *quicConn:
		conn.keep()
	}
}

// wait starts the connection's wait anew.
func (c *Conn) wait() {
	c.gate.mutex.Lock()
	if c.stopWaiting(); !c.forgotten && !c.kept.Load() {
		c.place = c.gate.waiting.PushBack(c)
		c.weigh(emptyWeight)
	}
	c.gate.mutex.Unlock()
	c.gate.shedWeight()
}

// weigh, stopWaiting and forget need the gate's lock.
func (c *Conn) weigh(more int) {
	if c.place != nil {
		c.weight += more
		c.gate.weight += more
	}
}

func (c *Conn) stopWaiting() {
	if c.place != nil {
		c.weigh(-c.weight)
		c.gate.waiting.Remove(c.place)
		c.place = nil
	}
}

func (c *Conn) forget() {
	if c.forgotten {
		return
	}
	c.stopWaiting()
	c.forgotten = true
	if c.gate.open--; !c.kept.Load() {
		c.gate.unseated--
	}
}

func (c *Conn) release() {
	c.gate.mutex.Lock()
	defer c.gate.mutex.Unlock()
	c.forget()
}

func (c *Conn) Read(buf []byte) (int, error) {
	count, err := c.Bridge.Read(buf)
	if count > 0 && !c.kept.Load() {
		c.gate.mutex.Lock()
		c.weigh(count)
		c.gate.mutex.Unlock()
		c.gate.shedWeight()
		c.gate.yield()
	}
	return count, err
}

func (c *Conn) Write(data []byte) (written int, err error) {
	if c.kept.Load() {
		return c.Bridge.Write(data)
	}
	for piece := range slices.Chunk(data, writePiece) {
		c.wait()
		_ = c.SetWriteDeadline(time.Now().Add(writeWithin))
		count, err := c.Bridge.Write(piece)
		if written += count; err != nil {
			return written, err
		}
	}
	return written, c.SetWriteDeadline(time.Time{})
}

// ReadFrom hides the TCP connection's own, which would go around Write.
func (c *Conn) ReadFrom(source io.Reader) (int64, error) {
	return io.Copy(struct{ io.Writer }{c}, source)
}

// Close is part of net.Conn.
func (c *Conn) Close() error {
	c.release()
	return c.Bridge.Close()
}
