package grid

import (
	"fmt"
	"slices"

	"github.com/tickwell/tickwell/sim/fixed"
)

// maxCells keeps a cell's index within 32 bits, and a mistyped size from taking
// all memory. It allows a map of 4096 by 4096.
const maxCells = 1 << 24

// Static indexes a map's tiles. It is immutable, so goroutines may share it.
// Beyond the map's edge there is nothing.
//
// Each query takes the layers to look for and the tiles to leave out.
type Static struct {
	columns, rows int32
	tiles         []Tile
	// The next two have an entry for each cell, row by row. Layers stand apart
	// so that looking at an empty cell touches one byte.
	layers []Layers
	ids    []TileID
}

// NewStatic indexes the tiles of a map that has so many columns and rows. A
// cell holds at most one tile.
func NewStatic(columns, rows int32, tiles []Tile) (*Static, error) {
	if columns < 1 || rows < 1 || int64(columns)*int64(rows) > maxCells {
		return nil, fmt.Errorf("a map of %d by %d cells: it can have 1 to %d in all", columns, rows, maxCells)
	}
	static := &Static{
		columns: columns,
		rows:    rows,
		tiles:   slices.Clone(tiles),
		layers:  make([]Layers, columns*rows),
		ids:     make([]TileID, columns*rows),
	}
	for id, tile := range tiles {
		if err := static.place(TileID(id), tile); err != nil {
			return nil, fmt.Errorf("tile %d: %w", id, err)
		}
	}
	return static, nil
}

func (s *Static) place(id TileID, tile Tile) error {
	box := tile.Box
	first, last := s.cellsUnder(box)
	cell := first.Box()
	inside := cell.Min.X <= box.Min.X && box.Max.X <= cell.Max.X && cell.Min.Y <= box.Min.Y && box.Max.Y <= cell.Max.Y
	if first != last || !inside || box.Min.X >= box.Max.X || box.Min.Y >= box.Max.Y {
		return fmt.Errorf("its box %v must have an area and lie within one cell of the map", box)
	}
	if tile.Layers == 0 {
		return fmt.Errorf("it has no layers, so no query would find it in cell %v", first)
	}
	index := first.Y*s.columns + first.X
	if s.layers[index] != 0 {
		return fmt.Errorf("cell %v already holds tile %d", first, s.ids[index])
	}
	s.layers[index], s.ids[index] = tile.Layers, id
	return nil
}

// cellsUnder returns the corners of the block of cells that an area overlaps.
// For an area off the map, last comes before first.
func (s *Static) cellsUnder(area Box) (first, last Cell) {
	width, height := fixed.Num(s.columns)*fixed.One, fixed.Num(s.rows)*fixed.One
	first = CellAt(fixed.Vec{X: area.Min.X.Clamp(0, width), Y: area.Min.Y.Clamp(0, height)})
	last = CellAt(fixed.Vec{X: area.Max.X.Clamp(0, width) - 1, Y: area.Max.Y.Clamp(0, height) - 1})
	return first, last
}

// Tile returns the tile that has an id.
func (s *Static) Tile(id TileID) Tile {
	return s.tiles[id]
}

// At returns the tile in a cell, if there is one.
func (s *Static) At(cell Cell, layers Layers, removed TileSet) (id TileID, found bool) {
	if cell.X < 0 || cell.X >= s.columns || cell.Y < 0 || cell.Y >= s.rows {
		return 0, false
	}
	index := cell.Y*s.columns + cell.X
	if s.layers[index]&layers == 0 || removed.Has(s.ids[index]) {
		return 0, false
	}
	return s.ids[index], true
}

// AppendOverlapping appends the tiles that overlap an area, row by row.
func (s *Static) AppendOverlapping(found []TileID, area Box, layers Layers, removed TileSet) []TileID {
	s.visit(area, layers, removed, func(id TileID) {
		found = append(found, id)
	})
	return found
}

// Overlaps reports whether any tile overlaps an area.
func (s *Static) Overlaps(area Box, layers Layers, removed TileSet) (found bool) {
	s.visit(area, layers, removed, func(TileID) {
		found = true
	})
	return found
}

func (s *Static) visit(area Box, layers Layers, removed TileSet, visitor func(TileID)) {
	first, last := s.cellsUnder(area)
	for row := first.Y; row <= last.Y; row++ {
		start := row * s.columns
		for index := start + first.X; index <= start+last.X; index++ {
			if s.layers[index]&layers == 0 {
				continue
			}
			if id := s.ids[index]; !removed.Has(id) && s.tiles[id].Box.Overlaps(area) {
				visitor(id)
			}
		}
	}
}
