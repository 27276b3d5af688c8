package view

import (
	"image/color"

	"github.com/tickwell/tickwell/client/stage"
	"github.com/tickwell/tickwell/games/tanks/rules"
	"github.com/tickwell/tickwell/games/tanks/view/internal/art"
	"github.com/tickwell/tickwell/sim/grid"
)

const (
	// minimapSide is the length of the minimap's longer side.
	minimapSide = 168
	// minimapCells bounds the cells on that side. A larger map is sampled, so
	// that the cost of a frame does not grow with it.
	minimapCells = 64

	minimapBase, minimapTank, minimapHalo = 16, 12, 17
	// minimapTerrainOpacity lets the tanks stand out from the bricks.
	minimapTerrainOpacity = 0.45
)

// minimapColors leaves out what is drawn as ground.
var minimapColors = [...]color.NRGBA{
	rules.Brick: art.Brick, rules.Steel: art.Smoke, rules.Water: art.Water, rules.Bush: art.Bush, rules.Base: {},
}

func drawMinimap(ui *overlay, field *field) {
	world, level := field.world(), &field.content.Map
	scale := minimapSide / float32(max(level.Columns, level.Rows))
	size := point(float32(level.Columns), float32(level.Rows)).Mul(scale)
	corner := point(ui.area.Width-margin, ui.area.Height-margin).Sub(size)
	area := stage.Rect{X: corner.X, Y: corner.Y, Width: size.X, Height: size.Y}
	ui.Fill(area.Grow(2), art.Ink)
	ui.Fill(area, art.Ground)

	stride := (max(level.Columns, level.Rows) + minimapCells - 1) / minimapCells
	side := float32(stride) * scale
	for y := int32(0); y+stride <= level.Rows; y += stride {
		for x := int32(0); x+stride <= level.Columns; x += stride {
			if paint := minimapColors[world.TerrainAt(level, grid.Cell{X: x, Y: y})]; paint.A > 0 {
				at := corner.Add(point(float32(x), float32(y)).Mul(scale))
				ui.Fill(stage.Rect{X: at.X, Y: at.Y, Width: side, Height: side}, art.Faded(paint, minimapTerrainOpacity))
			}
		}
	}

	for team, side := range level.Sides {
		ui.icon(ui.sprites.Teams[team].Base, corner.Add(toPoint(side.BaseCenter()).Mul(scale)), minimapBase)
	}
	for _, tank := range world.Tanks.All() {
		if !tank.Alive() {
			continue
		}
		at := corner.Add(toPoint(tank.Pos).Mul(scale))
		if tank.Seat == field.session.Seat() {
			ui.Draw(ui.sprites.Disc, stage.Placement{Center: at, Size: square(minimapHalo), Tint: art.Ink})
		}
		ui.icon(ui.sprites.Teams[tank.Team()].Emblem, at, minimapTank)
	}
}
