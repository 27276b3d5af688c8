package view

import (
	"strconv"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/client/stage"
	"github.com/tickwell/tickwell/games/tanks/rules"
	"github.com/tickwell/tickwell/games/tanks/view/internal/art"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/sim"
)

// The layout of the gauges, in the overlay's units.
const (
	margin                  = 10
	chipHeight              = 28
	topWidth, topHeight     = 440, 44
	baseBarOffset           = 118
	baseBarWidth, barHeight = 120, 14
	emblemOffset            = 198
	emblemSize              = 26
)

func drawHUD(ui *overlay, field *field) {
	top := point(ui.area.Width/2, margin+topHeight/2)
	ui.Fill(around(top, topWidth, topHeight), panelColor)
	drawClock(ui, field, top)
	for team, health := range field.world().BaseHealth {
		bar := around(beside(top, team, baseBarOffset), baseBarWidth, barHeight)
		ui.Fill(bar.Grow(3), art.Slate)
		drawBar(ui.Stage, bar, float32(health)/float32(field.content.Match.BaseHealth), art.TeamColors[team])
	}
	drawLink(ui, field.session)
	drawClassPicker(ui, field)
	drawBanner(ui, field)
	// Sprites come last, the minimap's among them, so that they share a draw call.
	drawMinimap(ui, field)
	for team, sprites := range ui.sprites.Teams {
		ui.icon(sprites.Emblem, beside(top, team, emblemOffset), emblemSize)
	}
}

// beside is left of a point for the first team, and right of it for the second.
func beside(center stage.Point, team int, distance float32) stage.Point {
	return center.Add(point(float32(2*team-1)*distance, 0))
}

// secondsUntil rounds up, so that a countdown reads zero only when it is over.
func (f *field) secondsUntil(deadline sim.Tick) int {
	return int(max(0, deadline-f.session.Tick())+rules.TickRate-1) / rules.TickRate
}

func drawClock(ui *overlay, field *field, at stage.Point) {
	const minute, hurry = 60, 10
	left := field.secondsUntil(field.world().EndsAt)
	separator, paint := ":", art.White
	if left%minute < 10 {
		separator = ":0"
	}
	if left <= hurry {
		paint = art.Gold
	}
	clock := strconv.AppendInt(ui.numbered("", left/minute, separator), int64(left%minute), 10)
	ui.TextBytes(clock, at, bold(headingText, paint, stage.AlignCenter))
}

func drawLink(ui *overlay, session *session) {
	const width = 150
	mode := session.Header().Mode
	line := append(ui.buffer[:0], mode...)
	if mode != match.Offline {
		line = strconv.AppendInt(append(line, " · "...), session.Stats().RoundTrip.Milliseconds(), 10)
		line = append(line, " ms"...)
	}
	area := stage.Rect{X: margin, Y: margin, Width: width, Height: chipHeight}
	ui.Fill(area, panelColor)
	ui.TextBytes(line, area.Center(), plain(smallText, art.Mist, stage.AlignCenter))
}

func drawClassPicker(ui *overlay, field *field) {
	const width, gap = 100, 4
	tank := field.ownTank()
	if tank == nil {
		return
	}
	chip := stage.Rect{X: margin, Y: ui.area.Height - margin - chipHeight, Width: width, Height: chipHeight}
	ui.Fill(chip, panelColor)
	ui.Text("Next tank", chip.Center(), plain(smallText, art.Mist, stage.AlignCenter))
	for class := range field.classChoices() {
		chip.X += width + gap
		face, lettering := panelColor, art.White
		if class == int(tank.NextClass) {
			face, lettering = art.Gold, art.Ink
		}
		ui.Fill(chip, face)
		label := append(ui.numbered("", class+1, " "), field.content.Classes[class].Name...)
		ui.TextBytes(label, chip.Center(), bold(smallText, lettering, stage.AlignCenter))
	}
}

// drawBanner says why the player cannot drive.
func drawBanner(ui *overlay, field *field) {
	const width, height, above = 340, 56, -130
	var line []byte
	switch tank := field.ownTank(); {
	case field.session.Phase() == client.Reconnecting:
		line = append(ui.buffer[:0], "Reconnecting…"...)
	case field.session.Phase() == client.Playing && tank != nil && !tank.Alive():
		line = ui.numbered("Respawn in ", max(1, field.secondsUntil(tank.RespawnAt)), "")
	default:
		return
	}
	ui.Fill(around(ui.middle(0, above), width, height), panelColor)
	ui.TextBytes(line, ui.middle(0, above), bold(headingText, art.White, stage.AlignCenter))
}
