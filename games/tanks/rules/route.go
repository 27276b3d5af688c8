package rules

import (
	"math"

	"github.com/tickwell/tickwell/sim/fixed"
	"github.com/tickwell/tickwell/sim/grid"
)

// What it costs to cross a cell. Brick takes a shot, and the wait for it.
const (
	openCost    = 1
	brickCost   = 4
	unreachable = math.MaxUint16
)

// sideSteps go clockwise, so each and the next enclose a diagonal.
var sideSteps = [...]grid.Cell{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}}

// route knows the cost of getting to one goal from every cell, so a tank that
// is pushed or lured off its way needs no new plan.
type route struct {
	level *Map
	costs []uint16
	// waiting holds the cells whose neighbours are yet to be costed, by their
	// cost. Pending costs span no more than brickCost, so the lists are reused
	// in a ring, and Dijkstra's algorithm needs no heap.
	waiting [brickCost + 1][]uint16
}

func newRoute(level *Map) route {
	r := route{level: level, costs: make([]uint16, len(level.terrain))}
	for i := range r.waiting {
		// Cells of equal cost form a front that is about as long as the map's edge.
		r.waiting[i] = make([]uint16, 0, 2*(level.Columns+level.Rows))
	}
	return r
}

// plan floods the map outward from the cells that a goal covers.
func (r *route) plan(world *World, goal grid.Box) {
	for i := range r.costs {
		r.costs[i] = unreachable
	}
	pending := 0
	reach := func(index int32, cost uint16) {
		list := &r.waiting[int(cost)%len(r.waiting)]
		r.costs[index], *list = cost, append(*list, uint16(index))
		pending++
	}
	for y := goal.Min.Y.Floor(); y < goal.Max.Y.Ceil(); y++ {
		for x := goal.Min.X.Floor(); x < goal.Max.X.Ceil(); x++ {
			reach(r.level.index(grid.Cell{X: int32(x), Y: int32(y)}), 0)
		}
	}
	// The steel edge keeps every neighbour's index on the map.
	neighbours := [...]int32{1, -1, r.level.Columns, -r.level.Columns}
	for cost := uint16(0); pending > 0; cost++ {
		list := &r.waiting[int(cost)%len(r.waiting)]
		for _, index := range *list {
			for _, offset := range neighbours {
				// A cell costs the same from any side, so the first way in is the best.
				if next := int32(index) + offset; r.costs[next] == unreachable {
					if crossing, passable := r.crossingCost(world, next); passable {
						reach(next, cost+crossing)
					}
				}
			}
		}
		pending -= len(*list)
		*list = (*list)[:0]
	}
}

func (r *route) crossingCost(world *World, index int32) (cost uint16, passable bool) {
	terrain := r.level.terrain[index]
	if terrain == Brick && world.TerrainAt(r.level, r.level.cell(index)) == Brick {
		return brickCost, true
	}
	return openCost, terrain == Brick || terrainLayers[terrain]&stopsTanks == 0
}

func (r *route) cost(cell grid.Cell) uint16 { return r.costs[r.level.index(cell)] }

func (r *route) reaches(cell grid.Cell) bool { return r.cost(cell) != unreachable }

// next returns the cell to head for from a position, which may be a brick. At
// the goal it returns the position's own cell. Among equally good steps it takes
// the first from sideSteps[preferred] on.
func (r *route) next(world *World, from fixed.Vec, preferred int32) grid.Cell {
	here := grid.CellAt(from)
	best := here
	for i := range len(sideSteps) {
		turn := int(preferred) + i
		side := here.Add(sideSteps[turn%len(sideSteps)])
		if r.cost(side) < r.cost(best) {
			best = side
		}
		corner := side.Add(sideSteps[(turn+1)%len(sideSteps)])
		if r.cost(corner) < r.cost(best) {
			between := here.Box().Swept(corner.Center().Sub(here.Center()))
			if !r.level.tiles.Overlaps(between, stopsTanks, world.broken()) {
				best = corner
			}
		}
	}
	return best
}
