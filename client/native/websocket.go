package native

import (
	"context"
	"errors"
	"net"
	"time"

	"github.com/gobwas/ws"

	"github.com/tickwell/tickwell/internal/websock"
	"github.com/tickwell/tickwell/match/wire"
)

type webSocket struct {
	*websock.Conn
	// One read gives a batch of messages, of which next have been handed out.
	batch messageBatch
	next  int
	err   error
}

type messageBatch struct {
	data    []byte
	ends    []int
	arrived time.Duration
}

func (b *messageBatch) Receive(message []byte, arrived time.Duration) {
	if len(message) > 0 {
		b.data = append(b.data, message...)
		b.ends, b.arrived = append(b.ends, len(b.data)), arrived
	}
}

func (h *Host) dialWebSocket(ctx context.Context, address string) (openSocket, error) {
	dialer := ws.Dialer{TLSConfig: h.tls, NetDial: func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, network, address)
		if err != nil {
			return nil, err
		}
		return &websock.Bridge{TCPConn: conn.(*net.TCPConn)}, nil
	}}
	upgraded, early, _, err := dialer.Dial(ctx, address)
	if err != nil {
		return nil, err
	}
	if early != nil {
		return nil, errors.Join(errors.New("the server spoke before the hello"), upgraded.Close())
	}
	conn, err := websock.Adopt(h.layer, upgraded, ws.StateClientSide, wire.MaxDownstream, &h.buffers)
	return &webSocket{Conn: conn}, err
}

func (s *webSocket) Receive() (message []byte, arrived time.Duration, err error) {
	batch := &s.batch
	if len(batch.ends) == 0 && s.err == nil {
		s.err = s.Read(batch)
	}
	if s.next == len(batch.ends) {
		s.next, batch.data, batch.ends = 0, batch.data[:0], batch.ends[:0]
		return nil, 0, s.err
	}
	start := 0
	if s.next > 0 {
		start = batch.ends[s.next-1]
	}
	s.next++
	return batch.data[start:batch.ends[s.next-1]], batch.arrived, nil
}

func (s *webSocket) abandon() { s.Abandon() }
