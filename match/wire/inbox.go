package wire

import (
	"cmp"
	"encoding/binary"
	"slices"
)

// maxHeld bounds the segments kept while an earlier one is missing.
const maxHeld = window/MaxDatagram + 8

// Inbox puts a byte stream back in order.
type Inbox struct {
	// unread is buf[read:]. It ends at the stream offset next.
	buf  []byte
	read int
	next uint64
	held []Segment
}

// Next is the offset of the first byte that has not arrived.
func (in *Inbox) Next() uint64 { return in.next }

// Unread returns the bytes that have arrived in order and not been discarded.
// They stay valid until the next Accept.
func (in *Inbox) Unread() []byte { return in.buf[in.read:] }

// Discard drops the first bytes of Unread.
func (in *Inbox) Discard(count int) { in.read += count }

// Seek drops what is unread and expects the stream from an offset.
func (in *Inbox) Seek(offset uint64) { *in = Inbox{buf: in.buf[:0], next: offset} }

// DropHeld forgets the segments that came ahead of a missing one.
func (in *Inbox) DropHeld() { in.held = nil }

// Accept takes a segment, unless that would leave more than limit bytes unread.
// It reports whether the stream now reaches the segment's end.
func (in *Inbox) Accept(segment Segment, limit int) bool {
	if segment.End() > in.next && segment.End()-in.next > uint64(max(0, limit-len(in.Unread()))) {
		return false
	}
	if segment.Offset > in.next {
		in.hold(segment)
		return false
	}
	in.extend(segment)
	for len(in.held) > 0 && in.held[0].Offset <= in.next {
		in.extend(in.held[0])
		in.held = slices.Delete(in.held, 0, 1)
	}
	return true
}

func (in *Inbox) extend(segment Segment) {
	if segment.End() <= in.next {
		return
	}
	// Moving the unread bytes only once they are the lesser half keeps a long
	// backlog linear.
	if in.read > len(in.buf)/2 {
		in.buf, in.read = append(in.buf[:0], in.Unread()...), 0
	}
	in.buf = append(in.buf, segment.Data[in.next-segment.Offset:]...)
	in.next = segment.End()
}

func (in *Inbox) hold(segment Segment) {
	if segment.End() > in.next+window || len(segment.Data) > MaxDatagram {
		return
	}
	at, found := slices.BinarySearchFunc(in.held, segment.Offset, func(held Segment, offset uint64) int {
		return cmp.Compare(held.Offset, offset)
	})
	if found || at == maxHeld {
		return
	}
	// When it is full, the segment that is needed last makes way.
	segment.Data = slices.Clone(segment.Data)
	in.held = slices.Insert(in.held[:min(len(in.held), maxHeld-1)], at, segment)
}

// CutRecord splits off the first record of a stream: a length, then that many
// bytes. It returns a size of 0 if the record is not whole yet.
func CutRecord(stream []byte) (record []byte, size int) {
	length, prefix := binary.Uvarint(stream)
	if prefix <= 0 || length > uint64(len(stream)-prefix) {
		return nil, 0
	}
	size = prefix + int(length)
	return stream[prefix:size:size], size
}
