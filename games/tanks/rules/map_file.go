package rules

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/tickwell/tickwell/sim/fixed"
	"github.com/tickwell/tickwell/sim/grid"
)

type mapFile struct {
	Legend  map[string]string `json:"legend"`
	Rows    []string          `json:"rows"`
	Objects []cells           `json:"objects"`
}

var terrainNames = map[string]Terrain{"ground": Ground, "brick": Brick, "steel": Steel, "water": Water, "bush": Bush}

// baseSide is how many cells a base covers each way.
const baseSide = 2

func (m *Map) read(files fs.FS, name string) error {
	var file mapFile
	if err := readJSON(files, name, &file); err != nil {
		return err
	}
	for _, stage := range []func(*mapFile) error{m.readTerrain, m.readObjects, m.indexTiles, m.checkRoutes} {
		if err := stage(&file); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func (m *Map) readTerrain(file *mapFile) error {
	if len(file.Rows) == 0 {
		return errors.New("it has no rows")
	}
	columns, rows := len([]rune(file.Rows[0])), len(file.Rows)
	if max(columns, rows) > maxMapSide {
		return fmt.Errorf("it is %d tiles by %d; the limit is %d each way", columns, rows, maxMapSide)
	}
	m.Columns, m.Rows = int32(columns), int32(rows)
	for y, row := range file.Rows {
		symbols := []rune(row)
		if len(symbols) != columns {
			return fmt.Errorf("row %d: it has %d tiles, but row 1 has %d", y+1, len(symbols), columns)
		}
		for x, symbol := range symbols {
			onEdge := x == 0 || y == 0 || x == columns-1 || y == rows-1
			terrain, err := file.terrainOf(string(symbol), onEdge)
			if err != nil {
				return fmt.Errorf("row %d, column %d: %w", y+1, x+1, err)
			}
			m.terrain = append(m.terrain, terrain)
		}
	}
	return nil
}

func (f *mapFile) terrainOf(symbol string, onEdge bool) (Terrain, error) {
	name, inLegend := f.Legend[symbol]
	terrain, known := terrainNames[name]
	switch {
	case !inLegend:
		return 0, fmt.Errorf("%q is not in the legend", symbol)
	case !known:
		return 0, fmt.Errorf("the legend calls %q %q; use ground, brick, steel, water or bush", symbol, name)
	case onEdge && terrain != Steel:
		return 0, fmt.Errorf("the edge of the map must be steel, not %s", name)
	}
	return terrain, nil
}

func (m *Map) readObjects(file *mapFile) error {
	var bases, spawns [TeamCount][]grid.Cell
	for i, object := range file.Objects {
		row := tableRow{cells: object}
		kind, team := row.text("kind"), row.whole("team", 0, TeamCount-1)
		at := grid.Cell{X: int32(row.whole("x", 0, int16(m.Columns-1))), Y: int32(row.whole("y", 0, int16(m.Rows-1)))}
		err := row.err
		switch {
		case err != nil:
		case kind == "base":
			bases[team], err = append(bases[team], at), m.placeBase(at, slices.Concat(spawns[:]...))
		case kind == "spawn":
			spawns[team], err = append(spawns[team], at), m.checkOpen(at)
		default:
			err = fmt.Errorf("kind: %q is neither base nor spawn", kind)
		}
		if err != nil {
			return fmt.Errorf("objects: row %d: %w", i+1, err)
		}
	}
	for team := range m.Sides {
		if len(bases[team]) != 1 || len(spawns[team]) != TeamSize {
			return fmt.Errorf("objects: team %d needs 1 base and %d spawns, but has %d and %d",
				team, TeamSize, len(bases[team]), len(spawns[team]))
		}
		corner, size := bases[team][0].Box().Min, fixed.FromInt(baseSide)
		m.Sides[team].Base = grid.Box{Min: corner, Max: corner.Add(fixed.Vec{X: size, Y: size})}
		copy(m.Sides[team].Spawns[:], spawns[team])
	}
	return nil
}

func (m *Map) placeBase(corner grid.Cell, spawns []grid.Cell) error {
	for part := range int32(baseSide * baseSide) {
		cell := corner.Add(grid.Cell{X: part % baseSide, Y: part / baseSide})
		if err := m.checkOpen(cell); err != nil {
			return err
		}
		if slices.Contains(spawns, cell) {
			return fmt.Errorf("the base would cover the spawn at x=%d, y=%d", cell.X, cell.Y)
		}
		m.terrain[m.index(cell)] = Base
	}
	return nil
}

func (m *Map) checkOpen(cell grid.Cell) error {
	if terrainLayers[m.TerrainAt(cell)]&stopsTanks != 0 {
		return fmt.Errorf("the tile at x=%d, y=%d must be free ground or bush", cell.X, cell.Y)
	}
	return nil
}

// indexTiles lists the bricks first, so that World.BrokenBricks need cover no
// other tile.
func (m *Map) indexTiles(*mapFile) (err error) {
	var bricks, others []grid.Tile
	for index, terrain := range m.terrain {
		tile := grid.Tile{Box: m.cell(int32(index)).Box(), Layers: terrainLayers[terrain]}
		if terrain == Brick {
			bricks = append(bricks, tile)
		} else if terrain != Ground {
			others = append(others, tile)
		}
	}
	if len(bricks) > maxBricks {
		return fmt.Errorf("it has %d bricks; the limit is %d", len(bricks), maxBricks)
	}
	m.tiles, err = grid.NewStatic(m.Columns, m.Rows, append(bricks, others...))
	return err
}

func (m *Map) checkRoutes(*mapFile) error {
	route := newRoute(m)
	for baseTeam, goal := range m.Sides {
		route.plan(&World{}, goal.Base)
		for team, side := range m.Sides {
			for _, spawn := range side.Spawns {
				if !route.reaches(spawn) {
					return fmt.Errorf("objects: team %d's spawn at x=%d, y=%d has no way to team %d's base, even through brick",
						team, spawn.X, spawn.Y, baseTeam)
				}
			}
		}
	}
	return nil
}
