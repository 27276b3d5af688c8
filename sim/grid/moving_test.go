package grid_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/tickwell/tickwell/sim/fixed"
	"github.com/tickwell/tickwell/sim/grid"
)

func TestMovingMatchesBruteForce(t *testing.T) {
	var index grid.Moving[uint32] // reused, as a game would
	rapid.Check(t, func(t *rapid.T) {
		s := drawScene(t)
		longestSide := rapid.Int32Range(0, 5).Draw(t, "longest side")
		boxes := map[uint32]grid.Box{}
		index.Reset()
		for range 200 {
			id, box := s.random.Uint32(), s.box(longestSide)
			boxes[id] = box
			index.Insert(id, box)

			area := s.box(8)
			var want []uint32
			for id, box := range boxes {
				if box.Overlaps(area) {
					want = append(want, id)
				}
			}
			slices.Sort(want)
			if got := index.AppendOverlapping(nil, area); !slices.Equal(got, want) {
				t.Fatalf("%v overlaps %v, want %v", area, got, want)
			}
		}
		if got := index.AppendOverlapping(nil, grid.Around(fixed.Vec{}, fixed.Max)); len(got) != len(boxes) {
			t.Fatalf("the whole plane holds %d of %d entities", len(got), len(boxes))
		}
	})
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	s := newScene(t, 1, 32)
	var index grid.Moving[uint32]
	entities, tiles := make([]uint32, 0, 100), make([]grid.TileID, 0, 100)
	allocations := testing.AllocsPerRun(20, func() {
		index.Reset()
		for id := range uint32(100) {
			index.Insert(id, s.box(1))
		}
		entities = index.AppendOverlapping(entities[:0], s.box(4))
		tiles = s.static.AppendOverlapping(tiles[:0], s.box(4), wall, s.removed)
		s.static.Slide(s.box(1), s.vec(-1, 1), wall, s.removed)
		s.static.Sweep(s.box(1), s.vec(-9, 9), wall, s.removed)
	})
	if allocations != 0 {
		t.Errorf("%v allocations a tick", allocations)
	}
}
