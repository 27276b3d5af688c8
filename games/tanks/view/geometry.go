package view

import (
	"math"

	"github.com/tickwell/tickwell/client/stage"
	"github.com/tickwell/tickwell/sim/fixed"
)

func point(x, y float32) stage.Point { return stage.Point{X: x, Y: y} }

func toPoint(vector fixed.Vec) stage.Point {
	return point(float32(vector.X.Float()), float32(vector.Y.Float()))
}

func square(side float32) stage.Point { return point(side, side) }

func around(center stage.Point, width, height float32) stage.Rect {
	return stage.Rect{X: center.X - width/2, Y: center.Y - height/2, Width: width, Height: height}
}

// toward returns an offset of a length, at an angle in radians.
func toward(angle, length float32) stage.Point {
	sin, cos := math.Sincos(float64(angle))
	return point(float32(cos), float32(sin)).Mul(length)
}

func radians(angle fixed.Angle) float32 { return float32(angle.Radians()) }

func floor(value float32) float32 { return float32(math.Floor(float64(value))) }

func length(offset stage.Point) float32 {
	return float32(math.Hypot(float64(offset.X), float64(offset.Y)))
}
