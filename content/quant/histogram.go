package quant

import (
	"image"
	"math/bits"
)

// maxSamples bounds the time and memory that choosing a palette takes, whatever
// the image. It leaves over a hundred samples for each colour of the palette.
const maxSamples = 1 << 15

const setIsFull = -1

// colorSet numbers colours in the order of their arrival. It is probed for
// nearly every pixel, which a Go map is too slow for.
type colorSet struct {
	colors   []pixel
	limit    int
	slots    []int32 // a colour's number plus one, or zero
	slotBits int
}

func newColorSet(limit int) *colorSet {
	slotBits := bits.Len(uint(limit)) + 1
	return &colorSet{limit: limit, slots: make([]int32, 1<<slotBits), slotBits: slotBits}
}

// add returns the colour's number, or setIsFull.
func (s *colorSet) add(color pixel) int {
	slot := int(color.hash(s.slotBits))
	for ; s.slots[slot] != 0; slot = (slot + 1) & (len(s.slots) - 1) {
		if number := int(s.slots[slot]) - 1; s.colors[number] == color {
			return number
		}
	}
	if len(s.colors) == s.limit {
		return setIsFull
	}
	s.colors = append(s.colors, color)
	s.slots[slot] = int32(len(s.colors))
	return len(s.colors) - 1
}

// sample stands for all the pixels of one colour, or of a few close colours.
type sample struct {
	color  point
	weight float64
	opaque bool
	// nearest is the palette entry that the sample belongs to.
	nearest uint8
}

// histogram counts the visible colours, ignoring as many of each channel's low
// bits as it must to stay within maxSamples.
func histogram(pixels *image.NRGBA) (samples []sample, hasClear bool) {
	for droppedBits := 0; samples == nil; droppedBits++ {
		samples, hasClear = countColors(pixels, droppedBits)
	}
	return samples, hasClear
}

// countColors returns no samples when there would be too many.
func countColors(pixels *image.NRGBA, droppedBits int) (samples []sample, hasClear bool) {
	const eachChannel, alphaChannel = 0x01010101, 0xff000000
	mask := pixel(uint8(fullScale<<droppedBits)) * eachChannel
	count := len(pixels.Pix) / pixelBytes
	cells := newColorSet(min(count, maxSamples))
	var sums []cluster
	for start, end := 0, 0; start < count; start = end {
		current := pixelAt(pixels.Pix, start)
		for end < count && pixelAt(pixels.Pix, end) == current {
			end++
		}
		if current.clear() {
			hasClear = true
			continue
		}
		cell := current & mask
		if current.opaque() {
			cell |= alphaChannel
		}
		number := cells.add(cell)
		if number == setIsFull {
			return nil, false
		}
		if number == len(sums) {
			sums = append(sums, cluster{})
		}
		sums[number].add(&sample{color: current.point(), weight: float64(end - start), opaque: current.opaque()})
	}
	samples = make([]sample, len(sums))
	for number, sum := range sums {
		samples[number] = sample{color: sum.mean(), weight: sum.weight, opaque: sum.opaque}
	}
	return samples, hasClear
}
