// Package wsframe applies gobwas/ws's framing to byte slices, for loops that own their reads and writes.
// One Codec serves all the connections of a loop, and allocates nothing once its buffers have grown.
package wsframe

import (
	"bytes"
	"errors"
	"io"

	"github.com/gobwas/ws"
)

// Codec holds scratch space. The zero value is ready to use.
type Codec struct {
	reader bytes.Reader
	writer bytes.Buffer
	header [ws.MaxHeaderSize]byte
}

// Encode returns frame's bytes, masked if its header says so. They are valid until the next Encode.
func (c *Codec) Encode(frame ws.Frame) []byte {
	c.writer.Reset()
	// A bytes.Buffer takes every write, and a slice's length always fits a header.
	_ = ws.WriteHeaderBuffer(&c.writer, frame.Header, c.header[:])
	headerSize := c.writer.Len()
	c.writer.Write(frame.Payload)
	if frame.Header.Masked {
		ws.Cipher(c.writer.Bytes()[headerSize:], frame.Header.Mask, 0)
	}
	return c.writer.Bytes()
}

// Decode passes each whole frame in data to handle, unmasked. partial belongs to the connection: it carries
// an unfinished frame from one call to the next.
func (c *Codec) Decode(partial *[]byte, data []byte, handle func(ws.OpCode, []byte) error) error {
	if len(*partial) > 0 {
		data = append(*partial, data...)
	}
	for len(data) > 0 {
		c.reader.Reset(data)
		header, err := ws.ReadHeaderBuffer(&c.reader, c.header[:])
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			break
		}
		if err != nil {
			return err
		}
		rest := data[len(data)-c.reader.Len():]
		if int64(len(rest)) < header.Length {
			break
		}
		payload := rest[:header.Length]
		if header.Masked {
			ws.Cipher(payload, header.Mask, 0)
		}
		if err := handle(header.OpCode, payload); err != nil {
			return err
		}
		data = rest[header.Length:]
	}
	*partial = append((*partial)[:0], data...)
	return nil
}
