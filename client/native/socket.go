package native

import (
	"bytes"
	"context"
	"fmt"
	"time"

	"github.com/tickwell/tickwell/client"
)

// maxEarly bounds the messages that wait for a socket to open. Dropping later
// ones is safe: until the room answers, a client only repeats itself.
const maxEarly = 16

// openSocket is a client.Socket that has opened.
type openSocket interface {
	client.Socket
	// abandon frees the socket from any goroutine, if it was never used.
	abandon()
}

// Dial is part of client.Host.
func (h *Host) Dial(transport client.Transport, address string) client.Socket {
	return &socket{opening: start(func(ctx context.Context) (openSocket, error) {
		switch transport {
		case client.WebSocket:
			return h.dialWebSocket(ctx, address)
		case client.WebTransport:
			return h.dialWebTransport(ctx, address)
		case client.UDP:
			return h.dialUDP(ctx, address)
		}
		return nil, fmt.Errorf("this host has no transport %q", transport)
	})}
}

// socket stands in for one that is still opening.
type socket struct {
	opening *task[openSocket]
	early   [][]byte
	open    openSocket
}

func (s *socket) ready() bool {
	if s.open == nil && s.opening.finished() && s.opening.err == nil {
		s.opening.cancel()
		s.open = s.opening.result
		for _, message := range s.early {
			s.open.Send(message)
		}
		s.early = nil
	}
	return s.open != nil
}

func (s *socket) Receive() (message []byte, arrived time.Duration, err error) {
	if s.ready() {
		return s.open.Receive()
	}
	if s.opening.finished() {
		err = s.opening.err
	}
	return nil, 0, err
}

func (s *socket) Send(message []byte) {
	if s.ready() {
		s.open.Send(message)
	} else if len(s.early) < maxEarly {
		s.early = append(s.early, bytes.Clone(message))
	}
}

func (s *socket) Close() {
	if s.open != nil {
		s.open.Close()
		return
	}
	s.opening.cancel()
	go func() {
		if <-s.opening.done; s.opening.err == nil {
			s.opening.result.abandon()
		}
	}()
}
