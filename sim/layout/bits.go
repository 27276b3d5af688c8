package layout

import (
	"encoding/binary"
	"math/bits"
)

// bitWriter appends bits to a byte slice, lowest first.
type bitWriter struct {
	buf []byte
	// length counts bits, including those that buf began with.
	length int
}

// write appends the low bits of a value. It stores a whole word, and keeps the
// bytes that are in use.
func (w *bitWriter) write(value uint64, count int) {
	const half = 32
	if count > half {
		w.write(value, half)
		value, count = value>>half, count-half
	}
	value &= 1<<uint(count) - 1
	whole, used := uint(w.length)/8, uint(w.length)%8
	if used != 0 {
		value = value<<used | uint64(w.buf[whole])
	}
	w.length += count
	w.buf = binary.LittleEndian.AppendUint64(w.buf[:whole], value)[:uint(w.length+7)/8]
}

// rewind forgets what was written since the writer had this length.
func (w *bitWriter) rewind(length int) {
	w.length, w.buf = length, w.buf[:(length+7)/8]
	if length%8 != 0 {
		w.buf[len(w.buf)-1] &= 1<<(length%8) - 1
	}
}

// writeCount is Elias gamma coding: 0 takes one bit, 1 and 2 take three.
func (w *bitWriter) writeCount(count int) {
	size := bits.Len64(uint64(count)+1) - 1
	w.write(1<<size|(uint64(count)+1)<<(size+1), 2*size+1)
}

// writeChange writes a non-zero difference between numbers of a width in bytes:
// the bit length of its zigzag form, then the bits below the top one.
func (w *bitWriter) writeChange(change int64, width uint8) {
	zigzag := uint64(change<<1) ^ uint64(change>>63)
	size := bits.Len64(zigzag) - 1
	w.write(uint64(size), sizeBits(width))
	w.write(zigzag, size)
}

func sizeBits(width uint8) int { return bits.Len8(8*width - 1) }

// bitReader reads what bitWriter wrote. Past the end it fails and gives zeros.
type bitReader struct {
	data     []byte
	position int
	failed   bool
}

func (r *bitReader) read(count int) (value uint64) {
	const word, surelyInWord = 8, 56
	if rest := r.data[r.position/8:]; len(rest) >= word && count <= surelyInWord && !r.failed {
		value = binary.LittleEndian.Uint64(rest) >> (r.position % 8) & (1<<count - 1)
		r.position += count
		return value
	}
	if r.position+count > 8*len(r.data) {
		r.failed = true
	}
	for done := 0; done < count && !r.failed; {
		taken := min(count-done, 8-r.position%8)
		value |= uint64(r.data[r.position/8]>>(r.position%8)) & (1<<taken - 1) << done
		done += taken
		r.position += taken
	}
	return value
}

// maxCountBits keeps a count within an int on every processor.
const maxCountBits = 30

func (r *bitReader) readCount() int {
	size := 0
	for r.read(1) == 0 {
		if size++; size >= maxCountBits {
			r.failed = true
			return 0
		}
	}
	return int(1<<size|r.read(size)) - 1
}

func (r *bitReader) readChange(width uint8) int64 {
	size := int(r.read(sizeBits(width)))
	zigzag := 1<<size | r.read(size)
	return int64(zigzag>>1) ^ -int64(zigzag&1)
}
