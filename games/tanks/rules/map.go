package rules

import (
	"github.com/tickwell/tickwell/sim/fixed"
	"github.com/tickwell/tickwell/sim/grid"
)

// Terrain is what a cell of the map is made of.
type Terrain uint8

const (
	// Ground is open.
	Ground Terrain = iota
	// Brick stops tanks and shells, until a shell breaks it.
	Brick
	// Steel stops tanks and shells.
	Steel
	// Water stops tanks but not shells.
	Water
	// Bush hides a tank from its enemies.
	Bush
	// Base is a cell of either team's base. It stops tanks and shells.
	Base
)

// What a tile does.
const (
	stopsTanks grid.Layers = 1 << iota
	stopsShells
	breaks
	covers
	// stopsShellsForGood marks what no shooting clears.
	stopsShellsForGood
)

var terrainLayers = [...]grid.Layers{
	Brick: stopsTanks | stopsShells | breaks,
	Steel: stopsTanks | stopsShells | stopsShellsForGood,
	Water: stopsTanks,
	Bush:  covers,
	Base:  stopsTanks | stopsShells | stopsShellsForGood,
}

const (
	// maxBricks is how many World.BrokenBricks has bits for.
	maxBricks = 512
	// maxMapSide keeps the cost of any route within 16 bits.
	maxMapSide = 120
)

// Map is the battlefield as it is before any brick breaks.
type Map struct {
	Columns, Rows int32
	Sides         [TeamCount]Side

	terrain []Terrain
	tiles   *grid.Static
}

// Side is a team's places on the map.
type Side struct {
	Base   grid.Box
	Spawns [TeamSize]grid.Cell
}

// BaseCenter returns the middle of the base.
func (s *Side) BaseCenter() fixed.Vec {
	return s.Base.Min.Add(s.Base.Max).Scale(fixed.Half)
}

// TerrainAt returns what a cell starts as. Beyond the edge all is steel.
func (m *Map) TerrainAt(cell grid.Cell) Terrain {
	if cell.X < 0 || cell.X >= m.Columns || cell.Y < 0 || cell.Y >= m.Rows {
		return Steel
	}
	return m.terrain[m.index(cell)]
}

func (m *Map) index(cell grid.Cell) int32 { return cell.Y*m.Columns + cell.X }

func (m *Map) cell(index int32) grid.Cell {
	return grid.Cell{X: index % m.Columns, Y: index / m.Columns}
}
