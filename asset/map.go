// Package asset holds the run-time form of what the content tools write, for a
// game's rules and view to read.
package asset

import (
	"encoding/json"
	"errors"
	"fmt"
	"unicode/utf8"
)

// NoTile is the symbol for a cell that an upper layer leaves empty.
const NoTile = ' '

// mapFormat is the version of a map whose JSON has no "format".
const mapFormat = 1

// Map is a grid of tiles with objects on it. Cells count from 0 at the top left.
type Map struct {
	// Legend gives the name of the tile that each symbol stands for.
	Legend map[string]string `json:"legend"`
	// Rows is the ground, from the top down, with one symbol for each cell.
	Rows []string `json:"rows"`
	// Layers lie over the ground, the lowest first.
	Layers  []Layer  `json:"layers,omitempty"`
	Objects []Object `json:"objects"`
}

// Layer is a grid as large as the ground, whose cells may be [NoTile].
type Layer struct {
	Name string   `json:"name"`
	Rows []string `json:"rows"`
}

// ParseMap reads a map's JSON. It checks that every grid has the map's size,
// that every symbol is in the legend, and that every object is on the map.
func ParseMap(data []byte) (*Map, error) {
	var parsed struct {
		Map
		Format int `json:"format"`
	}
	err := json.Unmarshal(data, &parsed)
	if parsed.Format > mapFormat {
		return nil, fmt.Errorf("the map has format %d, and this program reads format %d; update the program", parsed.Format, mapFormat)
	} else if err != nil {
		return nil, err
	}
	if err := parsed.check(); err != nil {
		return nil, err
	}
	return &parsed.Map, nil
}

// Size counts the map's cells each way.
func (m *Map) Size() (columns, rows int32) {
	if len(m.Rows) == 0 {
		return 0, 0
	}
	return int32(utf8.RuneCountInString(m.Rows[0])), int32(len(m.Rows))
}

// Tiles names the tile in each cell of the map's Rows or of a layer's. The cell
// at x, y has the index y*columns + x, and an empty one has the name "".
func (m *Map) Tiles(rows []string) []string {
	var names []string
	for _, row := range rows {
		for _, symbol := range row {
			names = append(names, m.Legend[string(symbol)])
		}
	}
	return names
}

func (m *Map) check() error {
	columns, rows := m.Size()
	if columns == 0 {
		return errors.New("the map has no tiles")
	}
	if err := m.checkGrid(m.Rows, false); err != nil {
		return err
	}
	for _, layer := range m.Layers {
		if err := m.checkGrid(layer.Rows, true); err != nil {
			return fmt.Errorf("layer %s: %w", layer.Name, err)
		}
	}
	for _, object := range m.Objects {
		if object.X < 0 || object.X >= columns || object.Y < 0 || object.Y >= rows {
			return fmt.Errorf("%s is off the map, which is %d by %d", object, columns, rows)
		}
	}
	return nil
}

func (m *Map) checkGrid(grid []string, mayHaveGaps bool) error {
	columns, rows := m.Size()
	if len(grid) != int(rows) {
		return fmt.Errorf("it has %d rows, but the map has %d", len(grid), rows)
	}
	for y, row := range grid {
		symbols := []rune(row)
		if len(symbols) != int(columns) {
			return fmt.Errorf("row %d: it has %d tiles, but the map is %d wide", y+1, len(symbols), columns)
		}
		for x, symbol := range symbols {
			isGap := mayHaveGaps && symbol == NoTile
			if !isGap && m.Legend[string(symbol)] == "" {
				return fmt.Errorf("row %d, column %d: %q is not in the legend", y+1, x+1, string(symbol))
			}
		}
	}
	return nil
}
