package pack

import (
	"image"
	"slices"
)

// bin tracks the free space of one page as its maximal rectangles, which may
// overlap (Jylänki, "A Thousand Ways to Pack the Bin").
type bin struct {
	free []image.Rectangle
	// smallest is the least width and the least height of any box. Free space
	// below either is useless, and forgetting it keeps the list short.
	smallest image.Point
	// pieces is scratch space for occupy.
	pieces []image.Rectangle
}

func (b *bin) reset(size image.Point) {
	b.free = append(b.free[:0], image.Rectangle{Max: size})
}

// place puts a box as near to the top as it fits, and then as far left.
func (b *bin) place(size image.Point) (corner image.Point, fits bool) {
	for _, space := range b.free {
		if space.Dx() < size.X || space.Dy() < size.Y {
			continue
		}
		if !fits || space.Min.Y < corner.Y || (space.Min.Y == corner.Y && space.Min.X < corner.X) {
			corner, fits = space.Min, true
		}
	}
	if fits {
		b.occupy(image.Rectangle{Min: corner, Max: corner.Add(size)})
	}
	return corner, fits
}

func (b *bin) occupy(taken image.Rectangle) {
	b.pieces = b.pieces[:0]
	untouched := b.free[:0]
	for _, space := range b.free {
		if space.Overlaps(taken) {
			b.split(space, taken)
		} else {
			untouched = append(untouched, space)
		}
	}
	// Untouched rectangles were maximal and still are, so only pieces can be redundant.
	b.free = untouched
	for index, piece := range b.pieces {
		if !anyHolds(b.pieces[index+1:], piece) && !anyHolds(b.free, piece) {
			b.free = append(b.free, piece)
		}
	}
}

// anyHolds is where packing spends its time, so it calls nothing. The newest spaces are the nearest.
func anyHolds(spaces []image.Rectangle, piece image.Rectangle) bool {
	for _, space := range slices.Backward(spaces) {
		if piece.Max.Y <= space.Max.Y && space.Min.X <= piece.Min.X && piece.Max.X <= space.Max.X && space.Min.Y <= piece.Min.Y {
			return true
		}
	}
	return false
}

// split notes what is left of space on each side of taken.
func (b *bin) split(space, taken image.Rectangle) {
	left, right, above, below := space, space, space, space
	left.Max.X, right.Min.X = taken.Min.X, taken.Max.X
	above.Max.Y, below.Min.Y = taken.Min.Y, taken.Max.Y
	for _, piece := range [...]image.Rectangle{left, right, above, below} {
		if piece.Dx() >= b.smallest.X && piece.Dy() >= b.smallest.Y {
			b.pieces = append(b.pieces, piece)
		}
	}
}
