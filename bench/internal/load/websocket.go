package load

import (
	"bytes"
	"context"
	"encoding/binary"
	"io"
	"math/rand/v2"
	"net"

	"github.com/gobwas/ws"

	"github.com/tickwell/tickwell/bench/internal/rawsock"
)

type webSocketLink struct {
	rawsock.Stamped
	// envelope comes before every input and every frame. Messages without it are not frames.
	envelope []byte
	partial  []byte
}

// DialWebSocket joins a relay whose binary messages are bare inputs and frames.
func DialWebSocket(ctx context.Context, addr string) (Link, error) {
	conn, unread, err := openWebSocket(ctx, "ws://"+addr)
	if err != nil {
		return nil, err
	}
	return newWebSocketLink(conn, unread, nil)
}

// openWebSocket also returns whatever the server sent straight after the handshake.
func openWebSocket(ctx context.Context, url string) (net.Conn, *bytes.Buffer, error) {
	conn, buffered, _, err := ws.Dial(ctx, url)
	if err != nil {
		return nil, nil, err
	}
	unread := &bytes.Buffer{}
	if buffered != nil {
		defer ws.PutReader(buffered)
		_, err = io.CopyN(unread, buffered, int64(buffered.Buffered()))
	}
	return conn, unread, err
}

func newWebSocketLink(conn net.Conn, unread *bytes.Buffer, envelope []byte) (*webSocketLink, error) {
	socket, err := rawsock.DetachStamped(conn)
	if err != nil {
		return nil, err
	}
	return &webSocketLink{Stamped: socket, envelope: envelope, partial: unread.Bytes()}, nil
}

func (l *webSocketLink) send(scratch *scratch, input []byte) error {
	scratch.outgoing = append(scratch.outgoing[:0], l.envelope...)
	scratch.outgoing = append(scratch.outgoing, input...)
	return l.sendMasked(scratch, ws.NewBinaryFrame(scratch.outgoing))
}

func (l *webSocketLink) sendMasked(scratch *scratch, frame ws.Frame) error {
	frame.Header.Masked = true
	binary.LittleEndian.PutUint32(frame.Header.Mask[:], rand.Uint32())
	return l.Send(scratch.codec.Encode(frame))
}

func (l *webSocketLink) receive(scratch *scratch) (delivery, error) {
	data, arrival, err := l.ReceiveStamped(scratch.received[:])
	if len(data) == 0 {
		return delivery{}, err
	}
	got := delivery{arrival: arrival, bytes: len(data)}
	err = scratch.codec.Decode(&l.partial, data, func(opcode ws.OpCode, payload []byte) error {
		switch opcode {
		case ws.OpClose:
			return io.EOF
		case ws.OpPing:
			return l.sendMasked(scratch, ws.NewPongFrame(payload))
		case ws.OpBinary, ws.OpText:
			if frame, ok := bytes.CutPrefix(payload, l.envelope); ok {
				got.addFrame(frame)
			}
		}
		return nil
	})
	return got, err
}
