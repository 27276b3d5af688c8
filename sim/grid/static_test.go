package grid_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tickwell/tickwell/sim/fixed"
	"github.com/tickwell/tickwell/sim/grid"
)

const (
	wall grid.Layers = 1 << iota
	water
)

// scene is a random map, with the plain list that brute force searches.
type scene struct {
	random  fixed.Rand
	side    int32
	tiles   []grid.Tile
	removed grid.TileSet
	static  *grid.Static
}

func newScene(t rapid.TB, seed uint64, side int32) *scene {
	s := &scene{random: fixed.NewRand(seed), side: side, removed: make(grid.TileSet, 4)}
	for index := range side * side {
		if s.random.Chance(fixed.One / 6) {
			box := grid.Cell{X: index % side, Y: index / side}.Box()
			s.tiles = append(s.tiles, grid.Tile{
				Box:    box.Grown(-fixed.Num(s.random.Below(2)) * fixed.One / 4),
				Layers: grid.Layers(1 + s.random.Below(3)),
			})
		}
	}
	for range 8 {
		s.removed.Add(grid.TileID(s.random.Below(32)))
	}
	var err error
	if s.static, err = grid.NewStatic(side, side, s.tiles); err != nil {
		t.Fatal(err)
	}
	return s
}

func drawScene(t *rapid.T) *scene {
	return newScene(t, rapid.Uint64().Draw(t, "seed"), rapid.Int32Range(1, 24).Draw(t, "side"))
}

// number is often a multiple of a quarter, so that edges meet exactly.
func (s *scene) number(low, high int32) fixed.Num {
	number := s.random.Between(fixed.FromInt(low), fixed.FromInt(high))
	if s.random.Chance(fixed.Half) {
		number -= number % (fixed.One / 4)
	}
	return number
}

func (s *scene) vec(low, high int32) fixed.Vec {
	return fixed.Vec{X: s.number(low, high), Y: s.number(low, high)}
}

func (s *scene) box(longestSide int32) grid.Box {
	corner := s.vec(-3, s.side+2)
	return grid.Box{Min: corner, Max: corner.Add(s.vec(0, longestSide))}
}

// walls returns the standing walls that pass a test.
func (s *scene) walls(test func(grid.Box) bool) (found []grid.TileID) {
	for id, tile := range s.tiles {
		if tile.Layers&wall != 0 && !s.removed.Has(grid.TileID(id)) && test(tile.Box) {
			found = append(found, grid.TileID(id))
		}
	}
	return found
}

func TestStaticMatchesBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawScene(t)
		for range 100 {
			area := s.box(4)
			want := s.walls(area.Overlaps)
			if got := s.static.AppendOverlapping(nil, area, wall, s.removed); !slices.Equal(got, want) {
				t.Fatalf("%v overlaps tiles %v, want %v", area, got, want)
			}
			if got := s.static.Overlaps(area, wall, s.removed); got != (len(want) > 0) {
				t.Fatalf("Overlaps(%v) = %v, with tiles %v there", area, got, want)
			}
			cell := grid.CellAt(area.Min)
			want = s.walls(cell.Box().Overlaps)
			if got, found := s.static.At(cell, wall, s.removed); found != (len(want) > 0) || found && got != want[0] {
				t.Fatalf("At(%v) = %v, %v; want %v", cell, got, found, want)
			}
		}
	})
}

func TestNewStaticRefusesBadTiles(t *testing.T) {
	cell := grid.Cell{X: 1, Y: 1}.Box()
	for _, bad := range []struct {
		tile grid.Tile
		want string
	}{
		{grid.Tile{Box: cell, Layers: water}, "already holds tile 0"},
		{grid.Tile{Box: grid.Cell{}.Box()}, "no layers"},
		{grid.Tile{Box: cell.Grown(1), Layers: wall}, "within one cell"},
		{grid.Tile{Box: cell.Grown(-fixed.Half), Layers: wall}, "have an area"},
		{grid.Tile{Box: grid.Cell{X: 3}.Box(), Layers: wall}, "within one cell"},
		{grid.Tile{Box: grid.Around(fixed.Vec{}, fixed.Half), Layers: wall}, "within one cell"},
	} {
		_, err := grid.NewStatic(3, 3, []grid.Tile{{Box: cell, Layers: wall}, bad.tile})
		if err == nil || !strings.HasPrefix(err.Error(), "tile 1: ") || !strings.Contains(err.Error(), bad.want) {
			t.Errorf("%v: got error %v, want one that says %q", bad.tile, err, bad.want)
		}
	}
	if _, err := grid.NewStatic(1<<16, 1<<16, nil); err == nil {
		t.Error("a map of four billion cells was accepted")
	}
}
