package art

import (
	"math"

	"github.com/tickwell/tickwell/client/stage"
)

// shape is an outline in a picture, whose coordinates run from -1 to 1. Knowing
// the distance to the edge makes smooth edges, borders and glows all one job.
type shape struct {
	bounds stage.Rect
	// distance is negative inside.
	distance func(at stage.Point) float32
}

func length(offset stage.Point) float32 {
	return float32(math.Sqrt(float64(offset.X*offset.X + offset.Y*offset.Y)))
}

// box is a rectangle with rounded corners.
func box(left, top, right, bottom, rounding float32) shape {
	bounds := stage.Rect{X: left, Y: top, Width: right - left, Height: bottom - top}
	center := bounds.Center()
	return shape{bounds, func(at stage.Point) float32 {
		offset := at.Sub(center)
		beyondX := max(offset.X, -offset.X) - bounds.Width/2 + rounding
		beyondY := max(offset.Y, -offset.Y) - bounds.Height/2 + rounding
		outside := length(stage.Point{X: max(beyondX, 0), Y: max(beyondY, 0)})
		return outside + min(max(beyondX, beyondY), 0) - rounding
	}}
}

func circle(x, y, radius float32) shape { return box(x-radius, y-radius, x+radius, y+radius, radius) }

// mirrored is a convex polygon that is symmetrical about the X axis. Its corners
// are those above the axis, from left to right, starting and ending on it.
func mirrored(corners ...stage.Point) shape {
	var height float32
	var normals []stage.Point
	for i, corner := range corners[1:] {
		edge := corner.Sub(corners[i])
		normals = append(normals, stage.Point{X: edge.Y, Y: -edge.X}.Mul(1/length(edge)))
		height = max(height, -corner.Y)
	}
	left, right := corners[0].X, corners[len(corners)-1].X
	return shape{stage.Rect{X: left, Y: -height, Width: right - left, Height: 2 * height}, func(at stage.Point) float32 {
		at.Y = min(at.Y, -at.Y)
		farthest := float32(-math.MaxFloat32)
		for i, normal := range normals {
			offset := at.Sub(corners[i])
			farthest = max(farthest, offset.X*normal.X+offset.Y*normal.Y)
		}
		return farthest
	}}
}

func point(x, y float32) stage.Point { return stage.Point{X: x, Y: y} }

func diamond(radius float32) shape {
	return mirrored(point(-radius, 0), point(0, -radius), point(radius, 0))
}

// grown moves the edge outward, or inward by a negative margin.
func (s shape) grown(margin float32) shape {
	// A sharp corner moves farther than its edges do.
	bounds := s.bounds.Grow(2 * max(margin, 0))
	return shape{bounds, func(at stage.Point) float32 { return s.distance(at) - margin }}
}

// traced is a line along the edge.
func (s shape) traced(width float32) shape {
	return shape{s.bounds.Grow(width), func(at stage.Point) float32 {
		distance := s.distance(at)
		return max(distance, -distance) - width/2
	}}
}
