package quant

import (
	"image"
	"math"
	"slices"
)

const (
	// Floyd and Steinberg's shares of a pixel's error.
	shareAhead, shareBelowBehind, shareBelow, shareBelowAhead = 7.0 / 16, 3.0 / 16, 5.0 / 16, 1.0 / 16
	// errorKept lets an error fade, so that one too small to matter never builds
	// up into a lone speckle on a flat area.
	errorKept = 0.9
	// maxCarriedError stops a colour that the palette cannot mix from bleeding
	// into its neighbours.
	maxCarriedError = 24
)

// dither maps the pixels by error diffusion (Floyd and Steinberg 1976), turning
// round at the end of each row.
func dither(pixels *image.NRGBA, indexed *indexedImage) {
	search := newFinder(indexed.colors)
	points := pointsOf(indexed.colors)
	clearIndex := uint8(slices.Index(indexed.colors, clearPixel))
	// A spare cell at each end takes the error that falls off the image.
	thisRow, nextRow := make([]point, indexed.width+2), make([]point, indexed.width+2)
	var index uint8
	x, step := 0, 1
	for y := range indexed.height {
		for ; x >= 0 && x < indexed.width; x += step {
			position, cell := y*indexed.width+x, x+1
			current := pixelAt(pixels.Pix, position)
			if current.clear() {
				indexed.indices[position] = clearIndex
				continue
			}
			wanted := current.point().plus(thisRow[cell])
			index, _ = search.nearest(wanted, current.opaque(), index)
			indexed.indices[position] = index

			carried := carriedError(wanted.minus(points[index]))
			thisRow[cell+step] = thisRow[cell+step].plus(carried.times(shareAhead))
			nextRow[cell-step] = nextRow[cell-step].plus(carried.times(shareBelowBehind))
			nextRow[cell] = nextRow[cell].plus(carried.times(shareBelow))
			nextRow[cell+step] = nextRow[cell+step].plus(carried.times(shareBelowAhead))
		}
		step = -step
		x += step
		thisRow, nextRow = nextRow, thisRow
		clear(nextRow)
	}
}

func carriedError(missed point) point {
	return missed.times(min(errorKept, maxCarriedError/math.Sqrt(missed.dot(missed))))
}
