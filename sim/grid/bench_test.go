package grid_test

import (
	"fmt"
	"testing"

	"github.com/tickwell/tickwell/sim/fixed"
	"github.com/tickwell/tickwell/sim/grid"
)

// benchmarkSides runs an operation on maps that differ a thousandfold in area,
// at places spread over the whole of each.
func benchmarkSides(b *testing.B, prepare func(s *scene, places []grid.Box) func(grid.Box)) {
	for _, side := range []int32{32, 128, 1024} {
		b.Run(fmt.Sprintf("%dx%d", side, side), func(b *testing.B) {
			s := newScene(b, 1, side)
			var places [128]grid.Box
			for i := range places {
				places[i] = grid.Around(s.vec(4, side-4), fixed.Half)
			}
			operation := prepare(s, places[:])
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				operation(places[i%len(places)])
			}
		})
	}
}

func BenchmarkStaticOverlaps(b *testing.B) {
	benchmarkSides(b, func(s *scene, _ []grid.Box) func(grid.Box) {
		return func(box grid.Box) { s.static.Overlaps(box, wall, s.removed) }
	})
}

func BenchmarkStaticSweep(b *testing.B) {
	benchmarkSides(b, func(s *scene, _ []grid.Box) func(grid.Box) {
		motion := fixed.Vec{X: 4 * fixed.One, Y: -3 * fixed.One}
		return func(box grid.Box) { s.static.Sweep(box, motion, wall, s.removed) }
	})
}

// One operation is a whole tick: 128 entities are filed, and each looks around.
func BenchmarkMovingTick(b *testing.B) {
	benchmarkSides(b, func(_ *scene, places []grid.Box) func(grid.Box) {
		var index grid.Moving[uint32]
		var found []uint32
		return func(grid.Box) {
			index.Reset()
			for id, box := range places {
				index.Insert(uint32(id), box)
			}
			for _, box := range places {
				found = index.AppendOverlapping(found[:0], box)
			}
		}
	})
}
