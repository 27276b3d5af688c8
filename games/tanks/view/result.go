package view

import (
	"image/color"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/client/stage"
	"github.com/tickwell/tickwell/games/tanks/rules"
	"github.com/tickwell/tickwell/games/tanks/view/internal/geom"
	"github.com/tickwell/tickwell/games/tanks/view/internal/hud"
	"github.com/tickwell/tickwell/games/tanks/view/internal/kit"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/sim"
)

// result is the screen after a battle.
type result struct {
	*battle
	// verdict and reason are words.
	verdict, reason string
	tint            color.NRGBA
	won             bool
	// stars are for a stage that was won.
	stars int
	// fetching is set while the player waits for the replay.
	fetching bool
}

func (g *Game) showResult(ended *battle) {
	shown := &result{battle: ended, tint: kit.White}
	shown.judge(ended.session.Outcome(), ended.field.World)
	if world := ended.field.World; shown.won && world.InStage() {
		shown.stars = starsFor(world.Scores[ended.field.Seat].Deaths)
		g.recordStars(g.content.Stages[world.Siege.Stage].ID, shown.stars)
	}
	if shown.verdict == "result.defeat" {
		g.ui.Play("defeat")
	} else if shown.won {
		g.ui.Play("victory")
	}
	g.show(shown)
}

func (r *result) judge(outcome *match.Outcome, world *rules.World) {
	switch bases := world.BaseHealth; {
	case outcome.Ending != match.Finished:
		r.verdict, r.reason = "result.stopped", "reason.stopped"
		return
	case outcome.Winner == sim.Draw:
		r.verdict, r.reason = "result.draw", "reason.level"
		return
	case min(bases[0], bases[1]) <= 0:
		r.reason = "reason.base"
	case world.Siege.Won:
		r.reason = "reason.cleared"
	case world.InStage() && world.Siege.Lives == 0:
		r.reason = "reason.lives"
	case world.InStage():
		r.reason = "reason.time"
	case bases[0] != bases[1]:
		r.reason = "reason.health"
	default:
		r.reason = "reason.kills"
	}
	switch seat := r.field.Seat; {
	case seat == sim.NoSeat:
		r.verdict, r.tint = [...]string{"result.team0", "result.team1"}[outcome.Winner], kit.TeamColors[outcome.Winner]
	case outcome.Winner == int(rules.TeamOf(seat)):
		r.verdict, r.tint, r.won = "result.victory", kit.Gold, true
	default:
		r.verdict, r.tint = "result.defeat", kit.Red
	}
}

func (r *result) update(*stage.Input) {
	r.session.Update(rules.Controls{})
	r.showScene(r.game.ui.Now - r.updated)
	r.updated = r.game.ui.Now
	if !r.fetching {
		return
	}
	file, err := r.session.Replay()
	if file != nil {
		err = r.game.showReplay(file, r)
	}
	if err != nil {
		r.game.ui.Toast(r.game.ui.Word("replay.missing") + ": " + err.Error())
	}
	r.fetching = file == nil && err == nil
}

func (r *result) draw() {
	const headingHeight, padding, trophySize, starSize = 88, 12, 56, 30
	g, ui := r.game, r.game.ui
	r.field.Draw()
	ui.Modal()
	area := ui.Page()
	if ui.Upright() {
		area = geom.Around(area.Center(), area.Width, 590)
	}
	heading := geom.CutTop(&area, headingHeight, kit.Gap)
	ui.Fill(geom.Box(0, heading.Y, ui.Whole.Width, heading.Height+kit.Gap/4), kit.Glass)
	title := geom.CutTop(&heading, kit.Title+kit.Large, 0)
	if beside := geom.Pt(ui.LabelWidth(ui.Word(r.verdict), kit.Title)/2+trophySize*0.85, 0); r.won {
		g.drawRays(title.Center())
		ui.Picture(ui.Sprite("ui/trophy"), title.Center().Sub(beside), trophySize, kit.White)
		if r.stars > 0 {
			g.drawStars(title.Center().Add(beside).Add(geom.Pt(starSize/2, 0)), starSize, r.stars)
		} else {
			ui.Picture(ui.Sprite("ui/trophy"), title.Center().Add(beside), trophySize, kit.White)
		}
	}
	ui.Caption(ui.Word(r.verdict), title, kit.Title, r.tint)
	ui.Caption(ui.Word(r.reason), heading, kit.Body, kit.White)
	r.drawButtons(&area)
	ui.Panel(area)
	area.Height -= 3
	hud.DrawScores(ui, r.field, g.faces, area.Grow(-padding))
}

func (r *result) drawButtons(area *stage.Rect) {
	const height = 54
	g, ui := r.game, r.game.ui
	row := geom.CutBottom(area, height, kit.Gap)
	var onward stage.Rect
	if ui.Upright() {
		onward = geom.CutBottom(area, height, kit.Gap)
	} else {
		onward = geom.CutRight(&row, row.Width*0.42, kit.Gap)
	}
	if next := int(r.field.World.Siege.Stage) + 1; r.stars > 0 && next < len(g.content.Stages) {
		if ui.Button(onward, kit.Button{Name: "result.next", Icon: "flag", Tint: kit.Gold}) {
			g.playStage(next)
		}
	} else if ui.Button(onward, kit.Button{Name: "result.again", Icon: "swords", Tint: kit.Gold}) {
		r.playAgain()
	}
	watch := geom.Cell(row, 2, 1, 1, kit.Gap)
	if r.fetching {
		ui.Spinner(watch.Center(), height*0.7)
	} else {
		r.fetching = ui.Button(watch, kit.Button{Name: "result.replay", Icon: "replay", Tint: kit.Blue})
	}
	if ui.Button(geom.Cell(row, 2, 1, 0, kit.Gap), kit.Button{Name: "result.menu", Icon: "left"}) || ui.Back() {
		g.showMenu()
	}
}

// playAgain starts a match of the same kind. A room's code is spent, so a guest
// goes to type the next.
func (r *result) playAgain() {
	if options := r.options; options.Code != "" {
		r.game.showPrivate()
	} else {
		r.game.play(client.Options{Mode: options.Mode, Settings: options.Settings, Private: options.Private})
	}
}

func (r *result) describe(status *Status) {
	r.battle.describe(status)
	status.Screen, status.Message = "result", r.game.ui.Word(r.verdict)
}
