package wire

// What may follow a turn's first datagram, in bytes.
const (
	// leastPace starts a snapshot or a backlog off.
	leastPace = 3 * datagramSpace
	// A log that grows by more than a datagram in a turn gets growthRepeats times that on top.
	growthRepeats = 3
	// A room speeds up to deliveryGain times what its peer acknowledges, so a slow path
	// keeps it slow. It stops at fullPace, a burst that a socket's buffer takes.
	deliveryGain = 2
	fullPace     = 23 * datagramSpace
	// deliveryTurns is about how many turns that is averaged over.
	deliveryTurns = 8
)

// pacing is how a flow uses further datagrams, when what is unacknowledged does not fit
// in one. They carry what is new in this turn and the last. If bytes are left, and there
// is a sign of loss, they sweep through what is older, a piece in each turn.
type pacing struct {
	// lastAcked is Acked as it was a turn ago, and stalled is set if it has not moved since.
	lastAcked uint64
	stalled   bool
	// delivered is how many bytes the peer has lately acknowledged in a turn.
	delivered int
	// sentBefore is sent as it was when this turn began, and when the last one did.
	sentBefore [2]uint64
	// The turn has yet to send from fresh to the window's end, and from sweep to sweepEnd.
	fresh, sweep, sweepEnd uint64
}

func (f *Flow) beginTurn() {
	gained := int(min(f.Acked-f.lastAcked, window))
	f.delivered += (gained - f.delivered) / deliveryTurns
	f.lastAcked, f.stalled, f.sentBefore = f.Acked, gained == 0, [2]uint64{f.sent, f.sentBefore[0]}
}

// pace is what the flow has shown that its path can take. The flow may be nil.
func (f *Flow) pace() int {
	if f == nil {
		return 0
	}
	return min(deliveryGain*f.delivered, fullPace)
}

// plan shares out a turn's further bytes, and returns those that are left for another
// flow. The flow may be nil.
func (f *Flow) plan(bytes int, lossy bool) (left int) {
	if f == nil {
		return bytes
	}
	start, end := max(f.repeated, f.Acked), min(f.End, f.Acked+window)
	f.fresh = max(start, min(f.sent, max(f.sentBefore[1], end-min(end, uint64(bytes)))))
	if f.sweep < start || f.sweep >= f.fresh {
		f.sweep = start
	}
	if f.sweepEnd = f.sweep; f.stalled || lossy {
		f.sweepEnd = f.fresh
	}
	return bytes - int(min(uint64(bytes), end-min(end, f.fresh)))
}

// further returns the segment for one more datagram of the same turn.
func (f *Flow) further(space int) Segment {
	segment := f.cut(f.fresh, min(space, window-int(f.fresh-f.Acked)))
	if f.fresh = segment.End(); len(segment.Data) == 0 {
		segment = f.cut(f.sweep, min(space, int(f.sweepEnd-f.sweep)))
		f.sweep = segment.End()
	}
	return segment
}
