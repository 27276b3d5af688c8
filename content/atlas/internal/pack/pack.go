// Package pack arranges rectangles on as few and as small pages as it can find.
// The same sizes always give the same arrangement.
package pack

import (
	"image"
	"math/bits"
)

// Rules say what a page may look like.
type Rules struct {
	// MaxSide limits a page's width and height.
	MaxSide int
	// MaxPages limits how many pages there are.
	MaxPages int
	// Padding is the least gap between two rectangles. None is kept at the page's edge.
	Padding int
	// PowerOfTwo rounds each side of a page up. MaxSide must then be a power of two.
	PowerOfTwo bool
}

// Page is one finished page.
type Page struct {
	Size       image.Point
	Placements []Placement
}

// Placement says where the rectangle at Index of the input went.
type Placement struct {
	Index  int
	Corner image.Point
}

// box is a rectangle with the padding added to its right and below it.
type box struct {
	index int
	size  image.Point
}

// Pages places every size, each of whose sides must be from 1 to rules.MaxSide.
// It gives up, and reports false, once they need more than rules.MaxPages.
func Pages(sizes []image.Point, rules Rules) ([]Page, bool) {
	waiting := make([]box, len(sizes))
	for index, size := range sizes {
		waiting[index] = box{index: index, size: size.Add(image.Pt(rules.Padding, rules.Padding))}
	}
	var pages []Page
	for len(waiting) > 0 {
		next := newSearch(waiting, rules)
		if next.total > int64(rules.MaxPages-len(pages))*area(image.Pt(next.room(), next.room())) {
			return nil, false
		}
		best := next.run()
		pages = append(pages, best.page)
		waiting = best.leftOver
	}
	return pages, true
}

// side gives the length of a page's side that holds boxes up to extent.
func (r Rules) side(extent int) int {
	length := extent - r.Padding
	if r.PowerOfTwo {
		return 1 << bits.Len(uint(length-1))
	}
	return length
}

func area(size image.Point) int64 {
	return int64(size.X) * int64(size.Y)
}

func transpose(point image.Point) image.Point {
	return image.Pt(point.Y, point.X)
}
