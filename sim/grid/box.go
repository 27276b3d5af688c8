// Package grid answers "what is here?" at a cost that does not grow with the
// map. One unit of length is one tile.
//
// A [Static] index holds the map. Build it once when content loads, and let all
// matches share it: it never changes, and the tiles that a match has destroyed
// are a [TileSet] in that match's state.
//
// A [Moving] index holds entities. It is scratch, outside the state: fill it
// again on every tick.
//
// Answers come in a defined order, and a query allocates nothing.
package grid

import "github.com/tickwell/tickwell/sim/fixed"

// Box is a rectangle whose sides follow the axes.
type Box struct {
	Min, Max fixed.Vec
}

// Around returns the square that reaches radius from center on each side.
func Around(center fixed.Vec, radius fixed.Num) Box {
	return Box{center, center}.Grown(radius)
}

// Grown returns the box with each side moved out by margin.
func (b Box) Grown(margin fixed.Num) Box {
	corner := fixed.Vec{X: margin, Y: margin}
	return Box{b.Min.Sub(corner), b.Max.Add(corner)}
}

// Moved returns the box after a motion.
func (b Box) Moved(motion fixed.Vec) Box {
	return Box{b.Min.Add(motion), b.Max.Add(motion)}
}

// Swept returns the smallest box that holds b throughout a motion.
func (b Box) Swept(motion fixed.Vec) Box {
	b.Min.X += min(motion.X, 0)
	b.Min.Y += min(motion.Y, 0)
	b.Max.X += max(motion.X, 0)
	b.Max.Y += max(motion.Y, 0)
	return b
}

// Overlaps reports whether the boxes share more than an edge, so a box that
// rests against a wall is free to slide along it.
func (b Box) Overlaps(other Box) bool {
	return b.Min.X < other.Max.X && other.Min.X < b.Max.X &&
		b.Min.Y < other.Max.Y && other.Min.Y < b.Max.Y
}

// Sweep reports whether b runs into obstacle during a motion, and after what
// fraction of it, rounded down. For boxes that overlap already that is 0.
func (b Box) Sweep(motion fixed.Vec, obstacle Box) (fraction fixed.Num, hit bool) {
	if !b.Swept(motion).Overlaps(obstacle) {
		return 0, false
	}
	enterX, leaveX := crossing(obstacle.Min.X-b.Max.X, obstacle.Max.X-b.Min.X, motion.X)
	enterY, leaveY := crossing(obstacle.Min.Y-b.Max.Y, obstacle.Max.Y-b.Min.Y, motion.Y)
	fraction = max(enterX, enterY, 0)
	// Equal fractions may have been rounded together, so they count as a hit.
	if fraction > min(leaveX, leaveY) {
		return 0, false
	}
	return fraction, true
}

// crossing returns the fractions of a motion along one axis at which it enters
// and leaves the span from low to high.
func crossing(low, high, motion fixed.Num) (enter, leave fixed.Num) {
	if motion < 0 {
		low, high = high, low
	}
	// With no motion these are -Max and Max, which is right: always inside.
	return low.Div(motion), high.Div(motion)
}

// Cell is a square of the map. Cell{0, 0} reaches from (0, 0) to (1, 1).
type Cell struct {
	X, Y int32
}

// CellAt returns the cell that holds a point.
func CellAt(point fixed.Vec) Cell {
	return Cell{int32(point.X.Floor()), int32(point.Y.Floor())}
}

// Add returns the cell at an offset from c.
func (c Cell) Add(offset Cell) Cell {
	return Cell{c.X + offset.X, c.Y + offset.Y}
}

// Center returns the middle of the cell.
func (c Cell) Center() fixed.Vec {
	return fixed.Vec{X: fixed.Num(c.X)*fixed.One + fixed.Half, Y: fixed.Num(c.Y)*fixed.One + fixed.Half}
}

// Box returns the whole of the cell.
func (c Cell) Box() Box {
	return Around(c.Center(), fixed.Half)
}
