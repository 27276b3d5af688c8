package stage

import (
	"image/color"
	"testing"
)

func TestAFittedDiscFillsTheScreenAndFadesAtItsRim(t *testing.T) {
	screen := New(&Headless{})
	screen.Begin(Point{800, 400}, 2)
	screen.SetCamera(Fit(Rect{}.Grow(5), screen.Size()))
	screen.Disc(Point{X: 99}, 5, color.NRGBA{A: opaque})
	screen.Disc(Point{}, 5, color.NRGBA{R: opaque, A: opaque})
	list := screen.List()
	if len(list.Batches) != 1 {
		t.Fatalf("it took %d draw calls", len(list.Batches))
	}
	for _, vertex := range list.Vertices {
		distance, want := vertex.Position.Sub(Point{800, 400}).Length(), float32(399.5)
		if vertex.Color.A == 0 {
			want++
		}
		if distance != 0 && magnitude(distance-want) > 0.01 {
			t.Fatalf("%+v is %v from the middle, want %v", vertex, distance, want)
		}
	}
}
