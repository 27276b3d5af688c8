package view

import (
	"errors"
	"math"
	"strings"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/client/stage"
	"github.com/tickwell/tickwell/games/tanks/view/internal/art"
	"github.com/tickwell/tickwell/match"
)

// dialog is a screen with a title, a few lines of text and some buttons.
type dialog struct {
	name  string
	title string
	lines []string
	clock client.Host
	buttons
}

func (g *Game) newDialog(name, title string, lines []string, choices ...button) *dialog {
	const firstButton = 66
	return &dialog{name, title, lines, g.host, buttons{list: choices, top: firstButton}}
}

func (g *Game) showMenu() {
	g.current = g.newDialog("menu", "Tickwell Tanks", []string{
		"Three against three. Destroy their base and guard yours.",
		"",
		"WASD or arrows drive, the mouse aims, Space or a click fires.",
		"Number keys choose your next tank.",
	},
		button{"Play offline against bots", func() { g.play(match.Offline) }},
		button{"Quick match with rollback", func() { g.play(match.Rollback) }},
		button{"Quick match in lockstep", func() { g.play(match.Lockstep) }},
		button{"Quick match with state sync", func() { g.play(match.State) }},
	)
}

func (g *Game) backToMenu() button { return button{"Back to the menu", g.showMenu} }

// showError says what happened and what to do, and then the details.
func (g *Game) showError(title, advice, detail string, choices ...button) {
	g.current = g.newDialog("error", title, append([]string{advice}, wrap(detail)...), choices...)
}

func (g *Game) showBadLink(message string) {
	g.showError("This link is wrong", "Mend the address, or go to the menu.", message, g.backToMenu())
}

// showFailure explains why a match could not start or go on.
func (g *Game) showFailure(err error, options client.Options) {
	title, advice, detail := "The match failed", "Try again in a moment.", err.Error()
	if refusal, ok := errors.AsType[*match.Refusal](err); ok {
		detail = refusal.Message
		switch refusal.Code {
		case match.CodeUnreachable, match.CodeSilent:
			title, advice = "No connection", "Check your network, or play offline."
		case match.CodeRoomGone, match.CodeRoomFull, match.CodeSeatTaken:
			title, advice = "No seat in that match", "Start another from the menu."
		case match.CodeReplaced:
			title, advice = "Playing elsewhere", "Another tab or device has taken your seat."
		case match.CodeRulesDiffer, match.CodeContentDiffers, match.CodeProtocol:
			title, advice = "The game has changed", "Reload the page to get the server's version."
		}
	}
	g.showError(title, advice, detail, button{"Try again", func() { g.current = newBattle(g, options) }}, g.backToMenu())
}

func (d *dialog) status() Status {
	return Status{Screen: d.name, Message: d.title + ": " + strings.Join(d.lines, " ")}
}

func (d *dialog) draw(ui *overlay) {
	const tanksHeight, titleHeight, textHeight = -215, -125, -72
	ui.Clear(art.Night)
	ui.begin()
	d.drawDuel(ui, ui.middle(0, tanksHeight))
	ui.Text(d.title, ui.middle(0, titleHeight), bold(titleText, art.White, stage.AlignCenter))
	ui.paragraph(d.lines, ui.middle(0, textHeight), art.Mist)
	d.buttons.draw(ui)
}

// drawDuel shows a tank of each team. Their turrets sway, so that a wait does
// not look like a hang.
func (d *dialog) drawDuel(ui *overlay, center stage.Point) {
	const tileSize, apart, swing, swayRate = 76, 90, 0.45, 1.6
	sway := swing * float32(math.Sin(d.clock.Now().Seconds()*swayRate))
	for team := range ui.sprites.Teams {
		facing := float32(team) * math.Pi
		at := center.Sub(toward(facing, apart))
		ui.Draw(ui.sprites.Glow, stage.Placement{Center: at, Size: square(2 * tileSize), Tint: art.Slate})
		drawTank(ui.Stage, ui.sprites, tankPose{
			team: team, center: at, scale: tileSize, hull: facing, turret: facing + sway, bore: 1,
		})
	}
}
