package hangar

import (
	"image/color"
	"time"

	"github.com/tickwell/tickwell/client/stage"
	rules "github.com/tickwell/tickwell/games/tanks/hangar"
	"github.com/tickwell/tickwell/games/tanks/view/internal/geom"
	"github.com/tickwell/tickwell/games/tanks/view/internal/kit"
	"github.com/tickwell/tickwell/sim"
)

// In tiles, from the middle of the tank.
const portraitRise, portraitSize, nameDrop = 1.15, 1.1, 0.85

// Each of these is over all that is on the one before, text and portraits included.
const (
	layerBubbles  = kit.LayerScreen
	layerControls = kit.LayerScreen + 2
)

// toKit returns the point that is some tiles below a tank, in the kit's units.
func (s *Scene) toKit(tank stage.Point, below float32) stage.Point {
	return s.ui.FromScreen(s.camera.ToScreen(tank.Add(geom.Pt(0, below))))
}

func (v *visitor) tint() color.NRGBA {
	switch {
	case v.own:
		return kit.Gold
	case v.bot:
		return kit.White
	}
	return kit.Green
}

func (s *Scene) drawTags() {
	ui, inView := s.ui, make([]*visitor, 0, rules.SeatCount)
	ui.Use(kit.LayerTags)
	size := ui.FromScreen(geom.Square(portraitSize * s.camera.Zoom)).X
	for seat := range sim.Seat(rules.SeatCount) {
		shown := &s.crowd.visitors[seat]
		if !shown.inView {
			shown.plate = stage.Rect{}
			continue
		}
		inView = append(inView, shown)
		center := s.toKit(shown.pose.Center, -portraitRise)
		shown.face = geom.Around(center, size*0.7, size*0.7)
		ui.Picture(ui.Sprite("ui/tail"), center.Add(geom.Pt(0, size/2)), size/3, shown.tint())
		ui.Portrait(s.config.Faces.Sprite(face(seat)), center, size, shown.tint())
	}
	s.drawNames(inView)
}

func (s *Scene) drawBubbles() {
	const widest, padding, tailSize, fadeTime = 170, 7, 12, 300 * time.Millisecond
	ui := s.ui
	ui.Use(layerBubbles)
	for seat := range s.crowd.visitors {
		shown := &s.crowd.visitors[seat]
		if !shown.inView || ui.Now >= shown.saidUntil {
			continue
		}
		opacity := min(float32(shown.saidUntil-ui.Now)/float32(fadeTime), 1)
		style := stage.TextStyle{Size: kit.Small + 1, Color: kit.Faded(kit.Ink, opacity), Bold: true, Align: stage.AlignCenter, MaxWidth: widest}
		width, height := min(ui.LabelWidth(shown.said, style.Size), widest), ui.ParagraphHeight(shown.said, style)
		tail := s.toKit(shown.pose.Center, -portraitRise-portraitSize/2).Sub(geom.Pt(0, tailSize/2))
		text := geom.Box(tail.X-width/2, tail.Y-tailSize/3-padding-height, width, height)
		ui.Plate(text.Grow(padding+1.5), kit.Faded(kit.Ink, opacity))
		ui.Picture(ui.Sprite("ui/tail"), tail.Add(geom.Pt(0, 1.5)), tailSize+3, kit.Faded(kit.Ink, opacity))
		ui.Plate(text.Grow(padding), kit.Faded(kit.White, opacity))
		ui.Picture(ui.Sprite("ui/tail"), tail, tailSize, kit.Faded(kit.White, opacity))
		ui.Paragraph(shown.said, geom.Pt(tail.X, text.Y), style)
	}
}
