// Package websock is a WebSocket, plain or over TLS, that needs no goroutine and
// keeps no buffer while it is idle. The upgrade happens before, on an ordinary
// connection.
package websock

import (
	"bytes"
	"cmp"
	"crypto/tls"
	"encoding/binary"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"time"

	"github.com/gobwas/ws"

	"github.com/tickwell/tickwell/internal/sock"
)

const (
	// systemBuffer bounds what the kernel holds for a peer that does not read.
	systemBuffer = 64 << 10
	// maxUnsent closes a connection whose owner writes on while it is Congested. It has
	// room for one message that is a large world in JSON.
	maxUnsent = 2 << 20
	// readLimits is how many of the longest messages one Read takes at most,
	// which bounds what a flood costs.
	readLimits = 4
)

// Errors that end a connection, besides ws.ProtocolError and the system's.
var (
	ErrOversized = errors.New("a WebSocket message is too long")
	ErrStuck     = errors.New("the WebSocket's peer is not reading")
)

// Buffers is working memory that all the connections of one goroutine share.
type Buffers struct {
	in     []byte
	reader bytes.Reader
	out    bytes.Buffer
	header [ws.MaxHeaderSize]byte
}

// Conn is one WebSocket.
type Conn struct {
	// Op is the kind of message that Send sends: binary unless it is changed.
	Op ws.OpCode

	stream  sock.Stream
	tls     *tls.Conn
	buffers *Buffers
	side    ws.State
	limit   int
	flood   floodMeter
	err     error
	// writeErr counts only once what came before it has been read, which may be a goodbye.
	writeErr error

	arrived time.Duration
	// toTake is how much more this Read may take from the socket.
	toTake int
	// drained is set by a read that emptied the socket, to save asking again.
	drained bool
	// partial is the start of a frame, and fragments the start of a message.
	partial, fragments []byte
	unsent             []byte
	closed             func()
}

// Adopt takes over an upgraded connection: a Bridge, or a tls.Conn over one. Side
// is ws.StateServerSide or ws.StateClientSide, and limit bounds a message.
func Adopt(layer sock.Layer, upgraded net.Conn, side ws.State, limit int, buffers *Buffers) (*Conn, error) {
	conn := &Conn{Op: ws.OpBinary, side: side, limit: limit, buffers: buffers}
	if secure, ok := upgraded.(*tls.Conn); ok {
		conn.tls, upgraded = secure, secure.NetConn()
	}
	bridge := upgraded.(bridged).bridge()
	err := errors.Join(bridge.SetDeadline(time.Time{}), bridge.SetWriteBuffer(systemBuffer))
	if err == nil {
		conn.stream, err = layer.Stream(bridge.TCPConn)
	}
	if err != nil {
		_ = upgraded.Close()
		return nil, err
	}
	bridge.adopted, conn.closed = conn, bridge.Closed
	return conn, nil
}

// Receiver takes a connection's messages, each good until it returns.
type Receiver interface {
	Receive(message []byte, arrived time.Duration)
}

// Read hands over the messages that have arrived, and sends what was waiting to
// leave. After an error the connection is of no more use, and must be closed.
func (c *Conn) Read(receiver Receiver) error {
	if len(c.unsent) > 0 {
		c.writeRaw(nil)
	}
	if c.err != nil {
		return c.err
	}
	c.flood.rest()
	data, err := c.fill()
	var ping []byte
	pinged := false
	for c.err == nil {
		header, payload, rest, whole := c.cutFrame(data)
		if !whole {
			break
		}
		data = rest
		c.weigh(frameWeight)
		if header.OpCode == ws.OpPing {
			ping, pinged = payload, true
		}
		c.handle(header, payload, receiver)
	}
	// Only the last is answered, so that a flood of pings costs one write.
	if pinged && !c.Congested() {
		c.write(ws.OpPong, ping)
	}
	if c.partial = nil; len(data) > 0 {
		c.partial = bytes.Clone(data)
	}
	c.fail(cmp.Or(c.writeErr, err))
	return c.err
}

// fill returns the partial frame and what has come after it.
func (c *Conn) fill() ([]byte, error) {
	readSize := readLimits * c.limit
	if size := readSize + c.limit + ws.MaxHeaderSize; len(c.buffers.in) < size {
		c.buffers.in = make([]byte, size)
	}
	filled := copy(c.buffers.in, c.partial)
	buf := c.buffers.in[:filled+readSize]
	c.toTake, c.drained = readSize, false
	if c.tls == nil {
		count, err := c.readRaw(buf[filled:])
		return buf[:filled+count], err
	}
	var err error
	for filled < len(buf) && err == nil {
		var count int
		before := c.toTake
		count, err = c.tls.Read(buf[filled:])
		filled += count
		c.weigh(before - c.toTake - count)
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		err = nil
	}
	return buf[:filled], err
}

func (c *Conn) readRaw(buf []byte) (int, error) {
	if c.drained || c.toTake <= 0 {
		return 0, nil
	}
	count, arrived, err := c.stream.Read(buf)
	if c.drained = count < len(buf); count > 0 {
		c.arrived, c.toTake = arrived, c.toTake-count
	}
	return count, err
}

func (c *Conn) cutFrame(data []byte) (header ws.Header, payload, rest []byte, whole bool) {
	if len(data) < ws.MinHeaderSize {
		return header, nil, nil, false
	}
	reader := &c.buffers.reader
	reader.Reset(data)
	header, err := ws.ReadHeaderBuffer(reader, c.buffers.header[:])
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return header, nil, nil, false
	}
	if err == nil {
		err = ws.CheckHeader(header, c.side)
	}
	if err == nil && header.Length > int64(c.limit-len(c.fragments)) {
		err = ErrOversized
	}
	if c.fail(err); err != nil || header.Length > int64(reader.Len()) {
		return header, nil, nil, false
	}
	data = data[len(data)-reader.Len():]
	payload, rest = data[:header.Length], data[header.Length:]
	if header.Masked {
		ws.Cipher(payload, header.Mask, 0)
	}
	return header, payload, rest, true
}

func (c *Conn) handle(header ws.Header, payload []byte, receiver Receiver) {
	switch {
	case header.OpCode == ws.OpClose:
		c.fail(io.EOF)
	case header.OpCode.IsControl():
	case !header.Fin:
		c.fragments, c.side = append(c.fragments, payload...), c.side.Set(ws.StateFragmented)
	case c.side.Fragmented():
		message := append(c.fragments, payload...)
		c.fragments, c.side = nil, c.side.Clear(ws.StateFragmented)
		receiver.Receive(message, c.arrived)
	default:
		receiver.Receive(payload, c.arrived)
	}
}

func (c *Conn) fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

// Send sends a message in one system call. An error shows in the next Read.
func (c *Conn) Send(message []byte) { c.write(c.Op, message) }

// Reliable is true, as for any TCP connection.
func (c *Conn) Reliable() bool { return true }

func (c *Conn) write(op ws.OpCode, payload []byte) {
	header := ws.Header{Fin: true, OpCode: op, Length: int64(len(payload)), Masked: c.side.ClientSide()}
	if header.Masked {
		binary.LittleEndian.PutUint32(header.Mask[:], rand.Uint32())
	}
	out := &c.buffers.out
	out.Reset()
	c.fail(ws.WriteHeaderBuffer(out, header, c.buffers.header[:]))
	out.Write(payload)
	frame := out.Bytes()
	if header.Masked {
		ws.Cipher(frame[len(frame)-len(payload):], header.Mask, 0)
	}
	if c.tls == nil {
		c.writeRaw(frame)
		return
	}
	_, err := c.tls.Write(frame)
	c.fail(err)
}

func (c *Conn) writeRaw(data []byte) {
	if c.stream == nil || c.writeErr != nil {
		return
	}
	if len(c.unsent) > 0 {
		data = append(c.unsent, data...)
	}
	count, err := c.stream.Write(data)
	switch rest := data[count:]; {
	case err != nil || len(rest) == 0:
		c.unsent, c.writeErr = nil, err
	case len(rest) > maxUnsent:
		c.unsent = nil
		c.fail(ErrStuck)
	case len(c.unsent) > 0:
		c.unsent = rest
	default:
		c.unsent = bytes.Clone(rest)
	}
}

// Congested reports whether the system has not taken all that was written.
func (c *Conn) Congested() bool { return len(c.unsent) > 0 }

// Close says goodbye if it can, and frees the socket. It may be called again,
// and from a Receiver.
func (c *Conn) Close() {
	if c.stream == nil {
		return
	}
	c.write(ws.OpClose, ws.NewCloseFrameBody(ws.StatusNormalClosure, ""))
	c.Abandon()
}

// Abandon frees the socket without a word, and so without the shared Buffers.
func (c *Conn) Abandon() {
	c.stream.Close()
	c.stream = nil
	if c.fail(net.ErrClosed); c.closed != nil {
		c.closed()
	}
}
