// Package view is all of the tank game that a player sees and touches: menus,
// the battlefield and the controls. It draws on a stage and does no I/O, so it
// runs under any host.
//
// It reads the world and its events, and never writes to them. The battlefield
// is drawn in the rules' own unit, the tile.
package view

import (
	"io/fs"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/client/stage"
	"github.com/tickwell/tickwell/games/tanks/rules"
	"github.com/tickwell/tickwell/games/tanks/view/internal/art"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/sim"
)

// Options are what the game needs from the place where it runs.
type Options struct {
	Host  client.Host
	Stage *stage.Stage
	// Server is the URL for online matches.
	Server string
	// Query returns a launch parameter. Each of these skips the menu: "play" is
	// offline or quick, "mode" is lockstep, rollback or state, and "join" and
	// "watch" are the id of a running match.
	Query func(name string) string
	// Content holds the files that the rules read.
	Content fs.FS
}

// Game is the tank game on one device.
type Game struct {
	host    client.Host
	client  *client.Client
	rules   *sim.Rules
	query   func(name string) string
	ui      overlay
	current scene
}

// scene is what fills the screen: a dialog or a battle.
type scene interface {
	update(ui *overlay, input *stage.Input)
	draw(ui *overlay)
	status() Status
}

// New returns the game at its menu, or in the match that the query asks for.
func New(options Options) *Game {
	game := &Game{
		host:   options.Host,
		client: client.New(options.Host, options.Server),
		ui:     overlay{sprites: art.Paint(options.Stage), camera: stage.Camera{Zoom: 1}},
	}
	var err error
	if game.rules, err = rules.Game.Compile(options.Content); err != nil {
		game.showError("Broken content", "Mend this file and build the game again.", err.Error())
		return game
	}
	game.query = options.Query
	game.launch()
	return game
}

func (g *Game) launch() {
	play, mode := g.query("play"), match.Mode(g.query("mode"))
	interrupted, wasPlaying := g.client.Interrupted()
	switch {
	case play == "offline":
		g.play(match.Offline)
	case play != "" && play != "quick":
		g.showBadLink("play=" + play + " is unknown. Use play=offline or play=quick.")
	case mode != "" && mode.CheckOnline() != nil:
		g.showBadLink("mode=" + string(mode) + " is unknown. Use mode=lockstep, mode=rollback or mode=state.")
	case g.query("watch") != "":
		g.current = newBattle(g, client.Options{Match: g.query("watch"), Spectate: true})
	case g.query("join") != "":
		g.current = newBattle(g, client.Options{Match: g.query("join")})
	case wasPlaying:
		resumed := newBattle(g, interrupted)
		resumed.resuming, g.current = true, resumed
	case play == "quick" || mode != "":
		g.play(mode)
	default:
		g.showMenu()
	}
}

func (g *Game) play(mode match.Mode) { g.current = newBattle(g, client.Options{Mode: mode}) }

// Update reads the controls and plays on. Call it before every Draw.
func (g *Game) Update(input *stage.Input) { g.current.update(&g.ui, input) }

// Draw draws one frame.
func (g *Game) Draw(screen *stage.Stage) {
	g.ui.Stage = screen
	g.current.draw(&g.ui)
}

// Status returns a [Status].
func (g *Game) Status() any { return g.current.status() }
