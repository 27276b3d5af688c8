package deflate

import (
	"encoding/binary"
	"math/bits"
)

const (
	// keyBytes is how many bytes the positions on one chain have in common.
	keyBytes = 4
	hashBits = 15
	// maxChain bounds the candidates tried at a position; more gain under 0.1%.
	maxChain = 64
	// hashMultiplier is 2^32 over the golden ratio, for Fibonacci hashing.
	hashMultiplier = 0x9e3779b1
)

// matchFinder finds earlier copies of the bytes at a position. Positions must be
// asked about in rising order.
type matchFinder struct {
	data []byte
	// The tables hold positions plus one, so that zero is none.
	chainHeads, lastTriples [1 << hashBits]int32
	chainLinks              [windowSize]int32
	// indexed is the first position that is not in the tables yet.
	indexed int
	// runEnd is where the run of equal bytes at the last indexed position ends.
	runEnd int
}

func newMatchFinder(data []byte) *matchFinder { return &matchFinder{data: data} }

func hash(key uint32) uint32 { return key * hashMultiplier >> (32 - hashBits) }

// index enters a position into the tables, and returns the candidates that it displaced.
func (f *matchFinder) index(position int) (chain, triple int32) {
	if position >= f.runEnd {
		f.runEnd = position + 1 + commonPrefix(f.data[position:], f.data[position+1:])
	}
	key := binary.LittleEndian.Uint32(f.data[position:])
	tripleSlot := &f.lastTriples[hash(key<<8)]
	// All runs of a byte would share one chain, so the key takes in a run's length and the byte after it.
	if run := f.runEnd - position; run >= keyBytes {
		key += uint32(min(run, maxLength)) << 8
		if run < maxLength && f.runEnd < len(f.data) {
			key ^= uint32(f.data[f.runEnd]) << 24
		}
	}
	head := &f.chainHeads[hash(key)]
	chain, triple = *head, *tripleSlot
	f.chainLinks[position%windowSize] = chain
	*head, *tripleSlot = int32(position+1), int32(position+1)
	return chain, triple
}

// appendMatches appends ever longer matches, each the nearest found of its length.
func (f *matchFinder) appendMatches(matches []token, position int) []token {
	if position+keyBytes > len(f.data) {
		return matches
	}
	for ; f.indexed < position; f.indexed++ {
		f.index(f.indexed)
		// Deep in a run, the byte before is as good a match as any.
		f.indexed = max(f.indexed, min(f.runEnd-maxLength, position)-1)
	}
	chain, triple := f.index(position)
	f.indexed++

	wanted := f.data[position:min(position+maxLength, len(f.data))]
	oldest := max(position-windowSize+1, 0)
	longest := minLength - 1
	try := func(candidate int) {
		if candidate < oldest || longest == len(wanted) || f.data[candidate+longest] != wanted[longest] {
			return
		}
		if length := commonPrefix(f.data[candidate:], wanted); length > longest {
			longest = length
			matches = append(matches, token{length: uint16(length), distance: uint16(position - candidate)})
		}
	}
	try(position - 1)
	try(int(triple) - 1)
	candidate := int(chain) - 1
	for tries := 0; tries < maxChain && candidate >= oldest && longest < len(wanted); tries++ {
		try(candidate)
		candidate = int(f.chainLinks[uint(candidate)%windowSize]) - 1
	}
	return matches
}

// commonPrefix needs earlier to be at least as long as later.
func commonPrefix(earlier, later []byte) int {
	const wordBytes = 8
	length := 0
	for ; length+wordBytes <= len(later); length += wordBytes {
		if difference := binary.LittleEndian.Uint64(earlier[length:]) ^ binary.LittleEndian.Uint64(later[length:]); difference != 0 {
			return length + bits.TrailingZeros64(difference)/8
		}
	}
	for length < len(later) && earlier[length] == later[length] {
		length++
	}
	return length
}
