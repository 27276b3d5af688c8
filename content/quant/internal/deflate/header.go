package deflate

import "slices"

// The alphabet in which a block lists its code lengths: RFC 1951, section 3.2.7.
const (
	headerSymbols     = 19
	minHeaderSymbols  = 4
	maxHeaderCodeBits = 7
	headerLengthBits  = 3
)

var headerOrder = [headerSymbols]int{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}

// repeat is a symbol that stands for a run of code lengths.
type repeat struct{ number, shortest, extraBits int }

var (
	repeatPrevious = repeat{number: 16, shortest: 3, extraBits: 2}
	fewZeros       = repeat{number: 17, shortest: 3, extraBits: 3}
	manyZeros      = repeat{number: 18, shortest: 11, extraBits: 7}
)

// writeCodes writes the header of a block with codes of its own.
func (w *bitWriter) writeCodes(literals, distances code) {
	const literalCountBits, distanceCountBits, headerCountBits = 5, 5, 4
	literalLengths, distanceLengths := trimZeros(literals.lengths, firstLengthSymbol), trimZeros(distances.lengths, 1)
	listed := runLengths(slices.Concat(literalLengths, distanceLengths))
	var counts, ordered [headerSymbols]int
	for _, entry := range listed {
		counts[entry.number]++
	}
	headerCode := huffmanCode(counts[:], maxHeaderCodeBits)
	for place, number := range headerOrder {
		ordered[place] = headerCode.lengths[number]
	}
	headerLengths := trimZeros(ordered[:], minHeaderSymbols)

	w.write(len(literalLengths)-firstLengthSymbol, literalCountBits)
	w.write(len(distanceLengths)-1, distanceCountBits)
	w.write(len(headerLengths)-minHeaderSymbols, headerCountBits)
	for _, length := range headerLengths {
		w.write(length, headerLengthBits)
	}
	for _, entry := range listed {
		w.writeSymbol(headerCode, entry)
	}
}

func trimZeros(lengths []int, keep int) []int {
	for len(lengths) > keep && lengths[len(lengths)-1] == 0 {
		lengths = lengths[:len(lengths)-1]
	}
	return lengths
}

func runLengths(lengths []int) []symbol {
	var listed []symbol
	for start := 0; start < len(lengths); {
		length, run := lengths[start], 1
		for start+run < len(lengths) && lengths[start+run] == length {
			run++
		}
		var kind repeat
		switch {
		case length == 0 && run >= manyZeros.shortest:
			kind = manyZeros
		case length == 0 && run >= fewZeros.shortest:
			kind = fewZeros
		case start > 0 && lengths[start-1] == length && run >= repeatPrevious.shortest:
			kind = repeatPrevious
		default:
			listed = append(listed, symbol{number: length})
			start++
			continue
		}
		extra := min(run-kind.shortest, 1<<kind.extraBits-1)
		listed = append(listed, symbol{number: kind.number, extra: extra, extraBits: kind.extraBits})
		start += kind.shortest + extra
	}
	return listed
}
