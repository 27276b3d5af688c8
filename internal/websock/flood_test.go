package websock

import (
	"bytes"
	"crypto/tls"
	"errors"
	"net"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/gobwas/ws"
)

// backlog is a socket that holds all that its peer has written.
type backlog struct{ waiting bytes.Buffer }

func (b *backlog) Read(buf []byte) (int, time.Duration, error) {
	return copy(buf, b.waiting.Next(len(buf))), 0, nil
}

func (b *backlog) Write(data []byte) (int, error) { return len(data), nil }
func (b *backlog) Close()                         {}

type tally int

func (t *tally) Receive([]byte, time.Duration) { *t++ }

const serversLimit = 4096

func newServerSide(socket *backlog) *Conn {
	return &Conn{stream: socket, side: ws.StateServerSide, limit: serversLimit, buffers: new(Buffers)}
}

func TestFloodOfFramesIsCutOffAndAStallIsNot(t *testing.T) {
	for _, frame := range []ws.Frame{ws.NewBinaryFrame([]byte{0}), ws.NewPingFrame(nil)} {
		var got tally
		socket, data := new(backlog), ws.MustCompileFrame(ws.MaskFrame(frame))
		conn := newServerSide(socket)
		send := func(frames, turns int) (err error) {
			for ; turns > 0 && err == nil; turns-- {
				socket.waiting.Write(bytes.Repeat(data, frames))
				err = conn.Read(&got)
			}
			return err
		}
		if err := errors.Join(send(1440, 1), send(16, 1000), send(1440, 1)); err != nil {
			t.Errorf("an honest client gets %v", err)
		}
		if err := send(1000, 3); !errors.Is(err, ErrFlood) {
			t.Errorf("a flooder gets %v", err)
		}
	}
}

// diverted writes to a backlog once it has one.
type diverted struct {
	net.Conn
	to *backlog
}

func (d *diverted) Write(data []byte) (int, error) {
	if d.to == nil {
		return d.Conn.Write(data)
	}
	return d.to.waiting.Write(data)
}

func TestTLSRecordsOfOneByteAreAFlood(t *testing.T) {
	lender := httptest.NewTLSServer(nil)
	lender.Close()
	port, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	defer port.Close()
	dialed, err := net.Dial("tcp", port.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer dialed.Close()
	accepted, _ := port.AcceptTCP()
	defer accepted.Close()
	bridge, path, socket := &Bridge{TCPConn: accepted}, &diverted{Conn: dialed}, new(backlog)
	conn, client := newServerSide(socket), tls.Client(path, &tls.Config{InsecureSkipVerify: true}) //nolint:gosec // Only the records matter.
	conn.tls = tls.Server(bridge, &tls.Config{Certificates: lender.TLS.Certificates})
	shaken := make(chan error)
	go func() { shaken <- client.Handshake() }()
	if err := errors.Join(conn.tls.Handshake(), <-shaken); err != nil {
		t.Fatal(err)
	}
	bridge.adopted, path.to = conn, socket

	var got tally
	message := ws.MustCompileFrame(ws.MaskFrame(ws.NewBinaryFrame(make([]byte, serversLimit))))
	for range 100 {
		_, _ = client.Write(message)
	}
	for range 100 {
		if err := conn.Read(&got); err != nil {
			t.Fatalf("whole messages get %v", err)
		}
	}
	for _, each := range bytes.Repeat(message, 4) {
		_, _ = client.Write([]byte{each})
	}
	for before := socket.waiting.Len(); err == nil && before > 0; before = socket.waiting.Len() {
		if err = conn.Read(&got); before-socket.waiting.Len() > 3*readLimits*serversLimit {
			t.Errorf("one Read took %d bytes", before-socket.waiting.Len())
		}
	}
	if got < 100 || !errors.Is(err, ErrFlood) {
		t.Errorf("%d messages came, and then %v", got, err)
	}
}
