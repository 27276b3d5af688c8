package deflate

import "math/bits"

// The alphabets of RFC 1951, section 3.2.5.
const (
	minLength, maxLength = 3, 258
	windowSize           = 1 << 15
	endOfBlock           = 256
	firstLengthSymbol    = 257
	maxLengthSymbol      = 285
	literalSymbols       = 286
	distanceSymbols      = 30
)

// token is a copy of earlier bytes or, with no distance, one literal byte.
type token struct {
	length, distance uint16
	literal          byte
}

// symbol is an entry of an alphabet, and the plain bits that follow its code.
type symbol struct{ number, extra, extraBits int }

func lengthSymbol(length int) symbol {
	if length == maxLength {
		return symbol{number: maxLengthSymbol}
	}
	result := logarithmic(length-minLength, 2)
	result.number += firstLengthSymbol
	return result
}

func distanceSymbol(distance int) symbol { return logarithmic(distance-1, 1) }

// logarithmic codes a value with 2^precision symbols for each doubling.
func logarithmic(value, precision int) symbol {
	extraBits := max(bits.Len(uint(value))-precision-1, 0)
	return symbol{number: extraBits<<precision + value>>extraBits, extra: value & (1<<extraBits - 1), extraBits: extraBits}
}

// usage counts how often a block uses each symbol.
type usage struct {
	literals  [literalSymbols]int
	distances [distanceSymbols]int
}

func usageOf(tokens []token) *usage {
	var counts usage
	counts.literals[endOfBlock] = 1
	for _, next := range tokens {
		if next.distance == 0 {
			counts.literals[next.literal]++
			continue
		}
		counts.literals[lengthSymbol(int(next.length)).number]++
		counts.distances[distanceSymbol(int(next.distance)).number]++
	}
	return &counts
}
