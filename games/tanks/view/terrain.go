package view

import (
	"iter"

	"github.com/tickwell/tickwell/client/stage"
	"github.com/tickwell/tickwell/games/tanks/rules"
	"github.com/tickwell/tickwell/games/tanks/view/internal/art"
	"github.com/tickwell/tickwell/sim/grid"
)

// bushSize is over a tile, so that bushes grow together.
const bushSize = 1.3

// cellsIn yields the cells that touch an area, so that a frame's cost follows
// the size of the screen and not of the map.
func cellsIn(area stage.Rect) iter.Seq[grid.Cell] {
	return func(yield func(grid.Cell) bool) {
		for y := int32(floor(area.Y)); float32(y) < area.Y+area.Height; y++ {
			for x := int32(floor(area.X)); float32(x) < area.X+area.Width; x++ {
				if !yield(grid.Cell{X: x, Y: y}) {
					return
				}
			}
		}
	}
}

func (f *field) drawTerrain(screen *stage.Stage, view stage.Rect) {
	world, level := f.world(), &f.content.Map
	inside := stage.Rect{Width: float32(level.Columns), Height: float32(level.Rows)}
	for cell := range cellsIn(view) {
		tile := stage.Placement{Center: toPoint(cell.Center()), Size: square(1)}
		switch world.TerrainAt(level, cell) {
		case rules.Brick:
			screen.Draw(f.sprites.Brick, tile)
		case rules.Steel:
			if !inside.Contains(tile.Center) {
				tile.Tint = art.Smoke
			}
			screen.Draw(f.sprites.Steel, tile)
		case rules.Water:
			screen.Draw(f.sprites.Water, tile)
		case rules.Ground:
			if level.TerrainAt(cell) == rules.Brick {
				screen.Draw(f.sprites.Rubble, tile)
			} else if hasGrass(cell) {
				screen.Draw(f.sprites.Grass, tile)
			}
		}
	}
}

// hasGrass scatters tufts over open ground, where nothing else shows motion.
func hasGrass(cell grid.Cell) bool {
	// Any primes would do. These leave no pattern that the eye picks up.
	const acrossPrime, downPrime, oneIn = 73856093, 19349663, 9
	return (uint32(cell.X)*acrossPrime^uint32(cell.Y)*downPrime)%oneIn == 0
}

// drawBushes covers the tanks, but thins out over any that the player may see.
func (f *field) drawBushes(screen *stage.Stage, view stage.Rect) {
	const clearing, thinned = 1.4, 0.6
	for cell := range cellsIn(view.Grow(bushSize - 1)) {
		if f.content.Map.TerrainAt(cell) != rules.Bush {
			continue
		}
		bush := stage.Placement{Center: toPoint(cell.Center()), Size: square(bushSize)}
		for _, tank := range f.world().Tanks.All() {
			if tank.Alive() {
				nearness := 1 - length(toPoint(tank.Pos).Sub(bush.Center))/clearing
				bush.Fade = max(bush.Fade, min(thinned, 2*nearness))
			}
		}
		screen.Draw(f.sprites.Bush, bush)
	}
}

func (f *field) drawBases(screen *stage.Stage) {
	for team, side := range f.content.Map.Sides {
		base := stage.Placement{Center: toPoint(side.BaseCenter()), Size: toPoint(side.Base.Max.Sub(side.Base.Min))}
		if f.world().BaseHealth[team] <= 0 {
			screen.Draw(f.sprites.Ruin, base)
			continue
		}
		screen.Draw(f.sprites.Teams[team].Base, base)
		f.drawHurt(screen, base, f.baseHurtUntil[team])
	}
}
