package view

import (
	"time"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/client/stage"
	"github.com/tickwell/tickwell/games/tanks/rules"
	"github.com/tickwell/tickwell/games/tanks/view/internal/art"
)

// resultDelay shows the last explosion, and keeps a player who is still firing
// from clicking the result away.
const resultDelay = 1200 * time.Millisecond

type session = client.View[rules.World, rules.Controls]

// battle is one match, from the search for players to the result.
type battle struct {
	game    *Game
	options client.Options
	// resuming is a return to the match that a reload interrupted.
	resuming bool
	session  *session
	// field is nil, and waiting is shown, until the match starts.
	field   *field
	waiting *dialog
	pilot   pilot

	// leaving says that the player has pressed Escape, and is asked to confirm.
	leaving                     bool
	leaveButtons, resultButtons buttons
	// runningAt is the last time that the match had not ended.
	runningAt time.Duration
}

func newBattle(game *Game, options client.Options) *battle {
	fight := &battle{
		game:    game,
		options: options,
		session: client.Play[rules.World, rules.Controls](game.client, game.rules, options),
	}
	title, note := "Finding players", "Bots take the seats that nobody else does."
	if options.Spectate {
		title, note = "Waiting to watch", "Spectators see the match some seconds late. Number keys choose a tank."
	} else if options.Match != "" {
		title, note = "Joining the match", "A bot drives until you are there."
	}
	fight.waiting = game.newDialog("waiting", title, []string{note}, button{"Cancel", fight.leave})
	fight.leaveButtons.list = []button{
		{"Keep playing", func() { fight.leaving = false }},
		{"Leave the match", fight.leave},
	}
	fight.resultButtons = buttons{top: resultButtonsHeight, list: []button{
		{"Play again", func() { game.play(options.Mode) }},
		game.backToMenu(),
	}}
	return fight
}

func (b *battle) leave() {
	b.session.Leave()
	b.game.showMenu()
}

func (b *battle) update(ui *overlay, input *stage.Input) {
	b.playOn(ui, input)
	switch phase := b.session.Phase(); {
	case phase == client.Failed && b.resuming && b.field == nil:
		// The match is over by now, so the page starts as it would have.
		b.game.launch()
	case phase == client.Failed:
		b.game.showFailure(b.session.Err(), b.options)
	case b.field == nil && input.Pressed("Escape"):
		b.leave()
	case b.field == nil:
		b.waiting.update(ui, input)
	case b.showsResult():
		b.resultButtons.update(ui, input)
	case phase == client.Ended:
	case input.Pressed("Escape"):
		b.leaving = !b.leaving
	case b.leaving:
		b.leaveButtons.update(ui, input)
	}
}

// playOn sends the controls, runs the match up to now and shows what happened.
func (b *battle) playOn(ui *overlay, input *stage.Input) {
	now := b.game.host.Now()
	var controls rules.Controls
	if b.field != nil && !b.leaving && b.session.Phase() == client.Playing {
		if b.options.Spectate {
			b.field.chooseFollowed(input)
		} else {
			controls = b.pilot.read(input, b.field)
			b.field.anticipate(controls, now)
		}
	}
	b.session.Update(controls)

	phase := b.session.Phase()
	if b.field == nil && b.session.World() != nil && phase != client.Starting {
		b.field = newField(b.session, ui.sprites, now)
		b.pilot.pointer, b.runningAt = input.Pointer, now
	}
	if b.field != nil {
		b.field.update(now)
	}
	if phase != client.Ended {
		b.runningAt = now
	}
}

func (b *battle) showsResult() bool {
	return b.session.Phase() == client.Ended && b.field.now-b.runningAt >= resultDelay
}

func (b *battle) draw(ui *overlay) {
	if b.field == nil {
		b.waiting.draw(ui)
		return
	}
	b.field.draw(ui.Stage)
	ui.begin()
	switch {
	case b.showsResult():
		ui.Fill(ui.area, panelColor)
		drawResult(ui, b.field)
		b.resultButtons.draw(ui)
	case b.leaving:
		const titleHeight = -80
		ui.Fill(ui.area, panelColor)
		ui.Text("The match goes on", ui.middle(0, titleHeight), bold(headingText, art.White, stage.AlignCenter))
		b.leaveButtons.draw(ui)
	default:
		drawHUD(ui, b.field)
		if b.pilot.aiming {
			const sightSize = 26
			ui.icon(ui.sprites.Sight, ui.camera.ToWorld(b.pilot.pointer), sightSize)
		}
	}
}
