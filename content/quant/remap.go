package quant

import (
	"image"
	"math/bits"
	"slices"
)

// maxMemoBits keeps the memo of recent colours within the processor's cache.
const maxMemoBits = 16

type memoEntry struct {
	color pixel
	index uint8
}

// remap gives each pixel the nearest colour.
func remap(pixels *image.NRGBA, indexed *indexedImage) {
	search := newFinder(indexed.colors)
	clearIndex := uint8(slices.Index(indexed.colors, clearPixel))
	memoBits := min(bits.Len(uint(len(indexed.indices))), maxMemoBits)
	memo := make([]memoEntry, 1<<memoBits)
	var guess uint8
	for position := range indexed.indices {
		current := pixelAt(pixels.Pix, position)
		if current.clear() {
			indexed.indices[position] = clearIndex
			continue
		}
		known := &memo[current.hash(memoBits)]
		if known.color != current {
			known.color = current
			known.index, _ = search.nearest(current.point(), current.opaque(), guess)
		}
		guess = known.index
		indexed.indices[position] = known.index
	}
}
