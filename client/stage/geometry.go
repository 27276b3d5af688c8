package stage

// Point is a position or a size.
type Point struct{ X, Y float32 }

// Add returns the point moved by an offset.
func (p Point) Add(offset Point) Point { return Point{p.X + offset.X, p.Y + offset.Y} }

// Sub returns the offset from another point to this one.
func (p Point) Sub(other Point) Point { return Point{p.X - other.X, p.Y - other.Y} }

// Mul returns the point scaled by a factor.
func (p Point) Mul(factor float32) Point { return Point{p.X * factor, p.Y * factor} }

// Rect is an upright rectangle whose top left corner is at X, Y.
type Rect struct{ X, Y, Width, Height float32 }

// Center returns the middle of the rectangle.
func (r Rect) Center() Point { return Point{r.X + r.Width/2, r.Y + r.Height/2} }

// Contains reports whether a point is inside. The right and bottom edges are not.
func (r Rect) Contains(point Point) bool {
	return point.X >= r.X && point.X < r.X+r.Width && point.Y >= r.Y && point.Y < r.Y+r.Height
}

// Grow returns the rectangle with a margin added on every side.
func (r Rect) Grow(margin float32) Rect {
	return Rect{r.X - margin, r.Y - margin, r.Width + 2*margin, r.Height + 2*margin}
}

// corners lists the corners clockwise from the top left, as a quad does.
func (r Rect) corners() [4]Point {
	right, bottom := r.X+r.Width, r.Y+r.Height
	return [4]Point{{r.X, r.Y}, {right, r.Y}, {right, bottom}, {r.X, bottom}}
}
