package websock

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"testing"
	"time"

	"github.com/gobwas/ws"
	"github.com/gobwas/ws/wsutil"

	"github.com/tickwell/tickwell/internal/fuzztest"
)

const fuzzLimit = 200

// trickle is a socket that gives and takes a few bytes at a time.
type trickle struct {
	coming, written []byte
	piece           int
	got             []string
}

func (s *trickle) Read(buf []byte) (int, time.Duration, error) {
	if len(s.coming) == 0 {
		return 0, 0, io.EOF
	}
	count := copy(buf, s.coming[:min(len(s.coming), s.piece)])
	s.coming = s.coming[count:]
	return count, 0, nil
}

func (s *trickle) Write(data []byte) (int, error) {
	data = data[:min(len(data), s.piece)]
	s.written = append(s.written, data...)
	return len(data), nil
}

func (s *trickle) Close() {}

func (s *trickle) Receive(message []byte, _ time.Duration) { s.got = append(s.got, string(message)) }

// blockingRead returns the messages that the library's own reader finds.
func blockingRead(stream []byte, side ws.State) (messages []string) {
	reader := wsutil.Reader{Source: bytes.NewReader(stream), State: side, OnIntermediate: func(header ws.Header, _ io.Reader) error {
		if header.OpCode == ws.OpClose {
			return io.ErrClosedPipe
		}
		return nil
	}}
	for {
		header, err := reader.NextFrame()
		if err != nil || header.OpCode == ws.OpClose {
			return messages
		}
		message, err := io.ReadAll(&reader)
		if err != nil || len(message) > fuzzLimit || reader.State.Fragmented() {
			return messages
		}
		if header.OpCode.IsData() {
			messages = append(messages, string(message))
		}
	}
}

// FuzzFrames checks that a Conn finds the same, however the stream is cut, and writes only whole frames.
func FuzzFrames(f *testing.F) {
	var seeds [][]byte
	for _, choice := range []byte{0, 1, 6, 7, 254, 255} {
		stream := bytes.NewBuffer([]byte{choice})
		for _, frame := range []ws.Frame{
			ws.NewBinaryFrame([]byte("one")), ws.NewPingFrame([]byte("ping")), ws.NewFrame(ws.OpText, false, bytes.Repeat([]byte("t"), 130)),
			ws.NewPongFrame(nil), ws.NewFrame(ws.OpContinuation, false, nil), ws.NewFrame(ws.OpContinuation, true, []byte("wo")),
			ws.NewBinaryFrame(nil), ws.NewCloseFrame(ws.NewCloseFrameBody(ws.StatusNormalClosure, "")), ws.NewBinaryFrame([]byte("late")),
		} {
			if choice%2 == 0 {
				frame = ws.MaskFrameWith(frame, [4]byte{1, 2, 3, 4})
			}
			_ = ws.WriteFrame(stream, frame)
		}
		seeds = append(seeds, stream.Bytes())
	}
	fuzztest.Target{Seeds: seeds, Mutations: 1500, MemoryPerByte: 1 << 10, Check: func(t *testing.T, data []byte) {
		choice, stream := fuzztest.First(data)
		sides := []ws.State{ws.StateServerSide, ws.StateClientSide}
		socket := &trickle{coming: stream, piece: 1 + choice/2*(choice/2)}
		conn := &Conn{Op: ws.OpBinary, stream: socket, side: sides[choice%2], limit: fuzzLimit, buffers: new(Buffers)}
		for conn.Read(socket) == nil {
			if held := len(conn.partial) + len(conn.fragments) + len(conn.unsent); held > 3*fuzzLimit {
				t.Fatalf("it holds %d bytes", held)
			}
		}
		if want := blockingRead(stream, sides[choice%2]); !slices.Equal(socket.got, want) {
			t.Errorf("got %q, want %q", socket.got, want)
		}
		for written := bytes.NewReader(append(socket.written, conn.unsent...)); written.Len() > 0; {
			header, err := ws.ReadHeader(written)
			if _, short := io.CopyN(io.Discard, written, header.Length); errors.Join(err, short, ws.CheckHeader(header, sides[1-choice%2])) != nil {
				t.Fatalf("it wrote %x: %v", socket.written, err)
			}
		}
	}}.Run(f)
}
