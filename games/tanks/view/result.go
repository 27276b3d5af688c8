package view

import (
	"image/color"

	"github.com/tickwell/tickwell/client/stage"
	"github.com/tickwell/tickwell/games/tanks/rules"
	"github.com/tickwell/tickwell/games/tanks/view/internal/art"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/sim"
)

// The result's layout, from the middle of the screen.
const (
	verdictHeight       = -240
	reasonHeight        = -195
	scoreboardHeight    = -150
	resultButtonsHeight = 185

	rowWidth, rowHeight, rowGap = 600, 34, 2
	teamGap                     = 10

	emblemColumn, nameColumn, killsColumn, deathsColumn = -278, -254, 160, 250
	nameWidth                                           = 370
)

func drawResult(ui *overlay, field *field) {
	verdict, reason, paint := field.verdict()
	ui.Text(verdict, ui.middle(0, verdictHeight), bold(titleText, paint, stage.AlignCenter))
	ui.Text(reason, ui.middle(0, reasonHeight), plain(bodyText, art.Mist, stage.AlignCenter))

	y := float32(scoreboardHeight)
	for seat := range sim.Seat(rules.SeatCount) {
		if seat%rules.TeamSize == 0 {
			drawTeamRow(ui, field, rules.TeamOf(seat), y)
			y += rowHeight + rowGap
		}
		drawSeatRow(ui, field, seat, y)
		y += rowHeight + rowGap
		if (seat+1)%rules.TeamSize == 0 {
			y += teamGap
		}
	}
}

func (f *field) verdict() (verdict, reason string, paint color.NRGBA) {
	outcome, bases := f.session.Outcome(), f.world().BaseHealth
	switch {
	case outcome.Ending != match.Finished:
		return "Match stopped", "The server ended the match early.", art.White
	case outcome.Winner == sim.Draw:
		return "Draw", "The bases and the kills are level.", art.White
	case min(bases[0], bases[1]) <= 0:
		reason = "A base has fallen."
	case bases[0] != bases[1]:
		reason = "Time is up, and the healthier base wins."
	default:
		reason = "Time is up with the bases level, so kills decide."
	}
	if f.session.Seat() == sim.NoSeat {
		return [...]string{"Blue wins", "Red wins"}[outcome.Winner], reason, art.TeamColors[outcome.Winner]
	}
	if outcome.Winner == int(rules.TeamOf(f.session.Seat())) {
		return "Victory", reason, art.Gold
	}
	return "Defeat", reason, art.Danger
}

func drawTeamRow(ui *overlay, field *field, team rules.Team, y float32) {
	const percent = 100
	// Rounded up, so that only a fallen base reads zero.
	full := int(field.content.Match.BaseHealth)
	health := (int(field.world().BaseHealth[team])*percent + full - 1) / full

	ui.Fill(around(ui.middle(0, y), rowWidth, rowHeight), art.TeamColors[team])
	ui.TextBytes(ui.numbered("Base ", health, "%"), ui.middle(nameColumn, y), bold(bodyText, art.White, stage.AlignLeft))
	ui.Text("Kills", ui.middle(killsColumn, y), bold(smallText, art.White, stage.AlignCenter))
	ui.Text("Deaths", ui.middle(deathsColumn, y), bold(smallText, art.White, stage.AlignCenter))
	ui.icon(ui.sprites.Teams[team].Emblem, ui.middle(emblemColumn, y), emblemSize)
}

func drawSeatRow(ui *overlay, field *field, seat sim.Seat, y float32) {
	style := plain(bodyText, art.White, stage.AlignLeft)
	if seat == field.session.Seat() {
		style = bold(bodyText, art.Gold, stage.AlignLeft)
	}
	ui.Fill(around(ui.middle(0, y), rowWidth, rowHeight), art.Slate)
	name, nameStyle := field.name(seat), style
	if width := ui.TextWidth(name, style); width > nameWidth {
		nameStyle.Size *= nameWidth / width
	}
	ui.Text(name, ui.middle(nameColumn, y), nameStyle)

	score := field.world().Scores[seat]
	style.Align = stage.AlignCenter
	ui.TextBytes(ui.numbered("", int(score.Kills), ""), ui.middle(killsColumn, y), style)
	ui.TextBytes(ui.numbered("", int(score.Deaths), ""), ui.middle(deathsColumn, y), style)
}
