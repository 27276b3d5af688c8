package grid

import "math/bits"

const wordBits = 64

// marks is a set of small numbers that is emptied in rising order. Its summary has a
// bit for each word in use, so that a few marks among many are soon found.
type marks struct{ words, summary []uint64 }

// fit makes room for the numbers below a count.
func (m *marks) fit(count int) {
	for len(m.words)*wordBits < count {
		m.words = append(m.words, 0)
	}
	for len(m.summary)*wordBits < len(m.words) {
		m.summary = append(m.summary, 0)
	}
}

func (m *marks) set(number uint) {
	word := number / wordBits
	m.words[word] |= 1 << (number % wordBits)
	m.summary[word/wordBits] |= 1 << (word % wordBits)
}

func (m *marks) drain(take func(number int)) {
	for group, inUse := range m.summary {
		for m.summary[group] = 0; inUse != 0; inUse &= inUse - 1 {
			at := group*wordBits + bits.TrailingZeros64(inUse)
			for word := m.words[at]; word != 0; word &= word - 1 {
				take(at*wordBits + bits.TrailingZeros64(word))
			}
			m.words[at] = 0
		}
	}
}
