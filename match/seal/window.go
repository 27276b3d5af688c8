package seal

// windowSize is how far a datagram may be overtaken and still be taken.
const windowSize = 64

// replayWindow remembers which recent sequence numbers have arrived.
type replayWindow struct {
	// next is one more than the highest, and bit n of seen stands for next-1-n.
	next uint64
	seen uint64
}

// expand returns the number with these low bits that is nearest to next, so
// the 32 bits on the wire may wrap while nonces never repeat.
func (w *replayWindow) expand(low uint32) uint64 {
	distance := int64(int32(low - uint32(w.next)))
	if distance < 0 && uint64(-distance) > w.next {
		return uint64(low)
	}
	return w.next + uint64(distance)
}

// admit records a number, and reports whether it is new.
func (w *replayWindow) admit(number uint64) bool {
	if number >= w.next {
		w.seen = w.seen<<(number-w.next+1) | 1
		w.next = number + 1
		return true
	}
	age := w.next - 1 - number
	if age >= windowSize || w.seen&(1<<age) != 0 {
		return false
	}
	w.seen |= 1 << age
	return true
}
