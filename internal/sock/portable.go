package sock

import (
	"errors"
	"net"
	"net/netip"
	"slices"
	"time"
)

const (
	// These stand in for the kernel's buffers.
	queuedReads     = 16
	queuedWrites    = 16
	readSize        = 2 << 10
	queuedPerBatch  = 128
	closeWriteGrace = time.Second
)

type portableLayer struct{}

type portableStream struct {
	conn   *net.TCPConn
	reads  chan Datagram
	writes chan []byte
	closed chan struct{}
	unread Datagram
	// err is set before reads is closed.
	err error
}

func (portableLayer) Stream(conn *net.TCPConn) (Stream, error) {
	stream := &portableStream{
		conn: conn, reads: make(chan Datagram, queuedReads), writes: make(chan []byte, queuedWrites), closed: make(chan struct{}),
	}
	go stream.keepReading()
	go stream.keepWriting()
	return stream, nil
}

func (s *portableStream) keepReading() {
	defer close(s.reads)
	buf := make([]byte, readSize)
	for s.err == nil {
		var count int
		if count, s.err = s.conn.Read(buf); count == 0 {
			continue
		}
		select {
		case s.reads <- Datagram{Data: slices.Clone(buf[:count]), Arrived: Now()}:
		case <-s.closed:
			s.err = net.ErrClosed
		}
	}
}

// keepWriting closes the connection on an error, which Read then reports.
func (s *portableStream) keepWriting() {
	defer s.conn.Close()
	for data := range s.writes {
		if _, err := s.conn.Write(data); err != nil {
			return
		}
	}
}

func (s *portableStream) Read(buf []byte) (count int, arrived time.Duration, err error) {
	for count < len(buf) {
		if len(s.unread.Data) == 0 {
			var open bool
			select {
			case s.unread, open = <-s.reads:
			default:
				return count, arrived, nil
			}
			if !open && count > 0 {
				return count, arrived, nil
			}
			if !open {
				return 0, 0, s.err
			}
		}
		copied := copy(buf[count:], s.unread.Data)
		count, arrived, s.unread.Data = count+copied, s.unread.Arrived, s.unread.Data[copied:]
	}
	return count, arrived, nil
}

func (s *portableStream) Write(data []byte) (int, error) {
	if len(s.writes) == cap(s.writes) {
		return 0, nil
	}
	s.writes <- slices.Clone(data)
	return len(data), nil
}

func (s *portableStream) Close() {
	_ = s.conn.SetWriteDeadline(time.Now().Add(closeWriteGrace))
	close(s.closed)
	close(s.writes)
}

type portablePort struct {
	conn     *net.UDPConn
	reads    chan Datagram
	datagram Datagram
}

func (portableLayer) Port(conn *net.UDPConn, batch int) (Port, error) {
	port := &portablePort{conn: conn, reads: make(chan Datagram, batch*queuedPerBatch)}
	go port.keepReading()
	return port, nil
}

// keepReading passes over other errors, which report one datagram's fate.
func (p *portablePort) keepReading() {
	buf := make([]byte, MaxDatagram)
	for {
		count, from, err := p.conn.ReadFromUDPAddrPort(buf)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if count > 0 && len(p.reads) < cap(p.reads) {
			p.reads <- Datagram{Data: slices.Clone(buf[:count]), From: from, Arrived: Now()}
		}
	}
}

func (p *portablePort) Next() *Datagram {
	select {
	case p.datagram = <-p.reads:
		return &p.datagram
	default:
		return nil
	}
}

func (p *portablePort) SendTo(to netip.AddrPort, data []byte) {
	if to.IsValid() {
		_, _ = p.conn.WriteToUDPAddrPort(data, to)
	} else {
		_, _ = p.conn.Write(data)
	}
}

func (p *portablePort) Flush() {}
func (p *portablePort) Close() { _ = p.conn.Close() }
