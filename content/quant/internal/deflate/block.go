package deflate

import "slices"

// Block types. A stored block would save only a few bytes, and only on noise.
const fixedBlock, dynamicBlock, blockTypeBits = 1, 2, 2

// The codes of a fixed block: RFC 1951, section 3.2.6.
var (
	fixedLiterals = canonicalCode(slices.Concat(
		slices.Repeat([]int{8}, 144), slices.Repeat([]int{9}, 112), slices.Repeat([]int{7}, 24), slices.Repeat([]int{8}, 8)))
	fixedDistances = canonicalCode(slices.Repeat([]int{5}, distanceSymbols))
)

// bitWriter packs bits from the low end of each byte.
type bitWriter struct {
	bytes                []byte
	pending, pendingBits int
}

func (w *bitWriter) write(value, bits int) {
	w.pending |= value << w.pendingBits
	for w.pendingBits += bits; w.pendingBits >= 8; w.pendingBits -= 8 {
		w.bytes = append(w.bytes, byte(w.pending))
		w.pending >>= 8
	}
}

func (w *bitWriter) writeSymbol(alphabet code, entry symbol) {
	w.write(alphabet.patterns[entry.number], alphabet.lengths[entry.number])
	w.write(entry.extra, entry.extraBits)
}

func (w *bitWriter) size() (bits int) { return 8*len(w.bytes) + w.pendingBits }

func (w *bitWriter) finish() []byte {
	w.write(0, (8-w.pendingBits)%8)
	return w.bytes
}

// writeBlock uses the fixed codes when codes of its own would not pay for their header.
func (w *bitWriter) writeBlock(tokens []token, last bool) {
	lastFlag := 0
	if last {
		lastFlag = 1
	}
	w.write(lastFlag, 1)

	counts := usageOf(tokens)
	sizeWith := func(literals, distances code) int {
		return literals.size(counts.literals[:]) + distances.size(counts.distances[:])
	}
	literals, distances := huffmanCode(counts.literals[:], maxCodeBits), huffmanCode(counts.distances[:], maxCodeBits)
	before := *w
	w.write(dynamicBlock, blockTypeBits)
	w.writeCodes(literals, distances)
	if before.size()+blockTypeBits+sizeWith(fixedLiterals, fixedDistances) <= w.size()+sizeWith(literals, distances) {
		*w, literals, distances = before, fixedLiterals, fixedDistances
		w.write(fixedBlock, blockTypeBits)
	}
	for _, next := range tokens {
		if next.distance == 0 {
			w.writeSymbol(literals, symbol{number: int(next.literal)})
			continue
		}
		w.writeSymbol(literals, lengthSymbol(int(next.length)))
		w.writeSymbol(distances, distanceSymbol(int(next.distance)))
	}
	w.writeSymbol(literals, symbol{number: endOfBlock})
}
