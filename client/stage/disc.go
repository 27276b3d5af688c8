package stage

import (
	"image/color"
	"math"
)

// Disc draws a circle of one colour, with a smooth edge. It never costs a draw call of its own.
func (s *Stage) Disc(center Point, radius float32, fill color.NRGBA) {
	if radius <= 0 || !s.view.Touches(center, radius) {
		return
	}
	// This many sides keep the rim within a quarter of a pixel of the circle.
	const sidesPerRootPixel, mostSides = 4.5, 256
	hub, reach, solid := s.toDevice(center), radius*s.scale, premultiply(fill, 1)
	sides := 8 + int(smaller(sidesPerRootPixel*float32(math.Sqrt(float64(reach))), mostSides))
	vertex := func(direction Point, distance float32, tint color.RGBA) Vertex {
		return Vertex{hub.Add(direction.Mul(distance)), Point{solidSource.X, solidSource.Y}, tint}
	}
	// The edge fades out over one pixel.
	inner, outer, from := larger(reach-0.5, 0), reach+0.5, Point{X: 1}
	for side := 1; side <= sides; side++ {
		sin, cos := math.Sincos(2 * math.Pi * float64(side%sides) / float64(sides))
		to := Point{float32(cos), float32(sin)}
		middle, first, second := vertex(from, 0, solid), vertex(from, inner, solid), vertex(to, inner, solid)
		*s.shapes.add(anyTexture) = [verticesPerQuad]Vertex{middle, first, second, middle}
		*s.shapes.add(anyTexture) = [verticesPerQuad]Vertex{first, vertex(from, outer, color.RGBA{}), vertex(to, outer, color.RGBA{}), second}
		from = to
	}
}
