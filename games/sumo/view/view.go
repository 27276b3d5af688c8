// Package view reads the controls and draws the world. It never changes the world.
package view

import (
	"image/color"
	"strconv"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/client/stage"
	"github.com/tickwell/tickwell/client/web"
	"github.com/tickwell/tickwell/games/sumo/rules"
	"github.com/tickwell/tickwell/sim"
)

var (
	sea, ice, gold = color.NRGBA{16, 58, 92, 255}, color.NRGBA{226, 242, 250, 255}, color.NRGBA{255, 190, 0, 255}
	seatColors     = []color.NRGBA{{226, 68, 68, 255}, {42, 116, 222, 255}, {32, 156, 92, 255}, {148, 82, 204, 255}}
	label          = stage.TextStyle{Size: 1, Color: ice, Bold: true, Align: stage.AlignCenter}
)

// Scene is the place for sprites and sounds, which New can load from the page.
type Scene struct{}

// New is called once the content has arrived.
func New(web.Page) *Scene { return &Scene{} }

// Controls steers by keys, stick or a dragged finger, and dashes by Space or a second finger.
func (*Scene) Controls(input *stage.Input, _ *client.View[rules.World, rules.Controls]) rules.Controls {
	heading := input.Direction().Mul(10)
	dash := input.Pressed("Space") || input.Pressed(stage.GamepadA) || len(input.Touches) > 1
	return rules.Controls{X: int8(heading.X), Y: int8(heading.Y), Dash: dash}
}

// Draw is called for every picture, with the world already eased between two ticks.
func (*Scene) Draw(screen *stage.Stage, view *client.View[rules.World, rules.Controls]) {
	world, tuning := view.World(), sim.Content[rules.Tuning](view.Setup())
	edge := float32(tuning.Floe.Float()) + 1
	screen.Clear(sea)
	screen.SetCamera(stage.Fit(stage.Rect{}.Grow(edge+1), screen.Size()))
	screen.Disc(stage.Point{}, float32(world.Floe.Float()), ice)
	for _, puck := range world.Pucks.All() {
		at := stage.PointOf(puck.Pos)
		if puck.Owner == view.Seat() {
			screen.Disc(at, 1.25, gold)
		}
		screen.Disc(at, 1, seatColors[puck.Owner])
		screen.Text(strconv.Itoa(int(world.Scores[puck.Owner])), at, label)
	}
	seconds := max(int(tuning.MatchTicks-view.Tick()), 0) / view.Setup().TickRate
	screen.Text(strconv.Itoa(seconds), stage.Point{Y: -edge}, label)
	screen.Text("Arrows or drag · Space or two fingers", stage.Point{Y: edge}, label)
}
