package wire

// window is how far past its acknowledgement a stream is sent in datagrams, and
// so how much a receiver may have to hold out of order.
const window = 64 << 10

// Source is the bytes of a stream.
type Source interface {
	// From returns as much of the stream as is at hand from an offset on.
	From(offset uint64) []byte
}

// Flow sends one byte stream to one peer.
type Flow struct {
	Source Source
	// Acked is the first byte that the peer may not have.
	Acked uint64
	// End is how much of the stream the peer may have so far.
	End uint64
	// sent is the most that the peer can honestly acknowledge.
	sent uint64
	// A turn's first datagram starts at Acked and ends at repeated.
	repeated uint64
	// earlier is what repeated was one and two turns before.
	earlier [2]uint64
	// lastEnd is End as it was a turn ago.
	lastEnd uint64
	pacing
}

// Seek goes on from an offset, as when a snapshot stands for all before it.
func (f *Flow) Seek(offset uint64) {
	f.Acked, f.sent, f.repeated, f.lastAcked = offset, offset, offset, offset
}

// Ack records that the peer has everything before an offset.
func (f *Flow) Ack(offset uint64) {
	if offset <= f.sent {
		f.Acked = max(f.Acked, offset)
	}
}

func (f *Flow) cut(offset uint64, space int) Segment {
	if offset >= f.End || space <= 0 {
		return Segment{Offset: offset}
	}
	data := f.Source.From(offset)
	segment := Segment{Offset: offset, Data: data[:min(uint64(len(data)), uint64(space), f.End-offset)]}
	f.sent = max(f.sent, segment.End())
	return segment
}

// takeGrowth returns what the stream has gained since the last turn. The flow may
// be nil.
func (f *Flow) takeGrowth() (growth int) {
	if f == nil {
		return 0
	}
	if f.lastEnd != 0 {
		growth = int(min(f.End-f.lastEnd, window))
	}
	f.lastEnd = f.End
	return growth
}

// oldest returns the segment for a turn's first packet.
func (f *Flow) oldest(space int) Segment {
	f.beginTurn()
	segment := f.cut(f.Acked, space)
	f.earlier, f.repeated = [2]uint64{f.repeated, f.earlier[0]}, segment.End()
	return segment
}

// recent cuts a turn's first segment down to what the last two turns added. The
// rest has had five chances by now, and has more to come.
func (f *Flow) recent(segment Segment) Segment {
	if from := f.earlier[1]; segment.End() == f.End && from > segment.Offset && from < segment.End() {
		return Segment{Offset: from, Data: segment.From(from)}
	}
	return segment
}
