package stage

import (
	"image"
	"math"

	"github.com/tickwell/tickwell/sim/fixed"
)

// Point is a position or a size.
type Point struct{ X, Y float32 }

// PointOf converts a position or a size from the rules.
func PointOf(vector fixed.Vec) Point {
	return Point{float32(vector.X.Float()), float32(vector.Y.Float())}
}

// Vec converts a point for an input or a command.
func (p Point) Vec() fixed.Vec {
	return fixed.Vec{X: fixed.Num(p.X * float32(fixed.One)), Y: fixed.Num(p.Y * float32(fixed.One))}
}

// Add returns the point moved by an offset.
func (p Point) Add(offset Point) Point { return Point{p.X + offset.X, p.Y + offset.Y} }

// Sub returns the offset from another point to this one.
func (p Point) Sub(other Point) Point { return Point{p.X - other.X, p.Y - other.Y} }

// Mul returns the point scaled by a factor.
func (p Point) Mul(factor float32) Point { return Point{p.X * factor, p.Y * factor} }

// Length returns the distance from zero.
func (p Point) Length() float32 { return float32(math.Sqrt(float64(p.X*p.X + p.Y*p.Y))) }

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

// Overlaps reports whether two rectangles share any area.
func (r Rect) Overlaps(other Rect) bool {
	return r.X < other.X+other.Width && other.X < r.X+r.Width && r.Y < other.Y+other.Height && other.Y < r.Y+r.Height
}

// Touches reports whether something that reaches this far from its centre may
// be in the rectangle.
func (r Rect) Touches(center Point, reach float32) bool {
	return center.X+reach >= r.X && center.X-reach <= r.X+r.Width && center.Y+reach >= r.Y && center.Y-reach <= r.Y+r.Height
}

// intersect has no width or no height if the rectangles do not overlap.
func (r Rect) intersect(other Rect) Rect {
	left, top := larger(r.X, other.X), larger(r.Y, other.Y)
	right, bottom := smaller(r.X+r.Width, other.X+other.Width), smaller(r.Y+r.Height, other.Y+other.Height)
	return Rect{left, top, larger(right-left, 0), larger(bottom-top, 0)}
}

func toRect(area image.Rectangle) Rect {
	return Rect{float32(area.Min.X), float32(area.Min.Y), float32(area.Dx()), float32(area.Dy())}
}

// fractionOf measures the rectangle in fractions of a size.
func (r Rect) fractionOf(size Point) Rect {
	return Rect{r.X / size.X, r.Y / size.Y, r.Width / size.X, r.Height / size.Y}
}

// larger and smaller are inlined, while in WebAssembly the built-in max and min
// of floats are calls into the runtime.
func larger(first, second float32) float32 {
	if first > second {
		return first
	}
	return second
}

func smaller(first, second float32) float32 {
	if first < second {
		return first
	}
	return second
}

func clamp(value, low, high float32) float32 { return smaller(larger(value, low), high) }

func magnitude(value float32) float32 { return larger(value, -value) }

func round(value float32) float32 { return float32(math.Floor(float64(value) + 0.5)) }
