package hangar

import (
	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/client/stage"
	"github.com/tickwell/tickwell/games/tanks/view/internal/geom"
	"github.com/tickwell/tickwell/games/tanks/view/internal/kit"
)

const margin = 10

func (s *Scene) drawEntering() {
	const spinnerSize, buttonWidth, step = 56, 180, 60
	ui := s.ui
	ui.Clear(kit.Navy)
	s.warmLetters()
	middle := ui.Area.Center()
	ui.Spinner(middle.Sub(geom.Pt(0, step)), spinnerSize)
	ui.Caption(ui.Word("hangar.entering"), geom.Around(middle, ui.Area.Width, step), kit.Large, kit.White)
	if ui.Button(geom.Around(middle.Add(geom.Pt(0, step)), buttonWidth, kit.RowHeight), kit.Button{Name: "hangar.leave"}) || ui.Back() {
		s.leave()
	}
}

func (s *Scene) drawControls() {
	const chatWidth, chatHeight = 310, 330
	ui := s.ui
	ui.Use(layerControls)
	if s.dressing {
		s.dressing = !s.config.Wardrobe.Draw()
		return
	}
	s.pilot.Draw(ui)
	area := ui.Area.Grow(-margin)
	leaving := s.drawHeader(geom.CutTop(&area, kit.RowHeight, kit.Gap))
	s.drawHint(geom.Pt(area.Center().X, area.Y+area.Height-kit.Body))
	s.drawChat(geom.Box(area.X, area.Y, min(chatWidth, area.Width), min(chatHeight, area.Height)))
	if s.session.Phase() == client.Reconnecting {
		ui.Banner("signal", ui.Word("reconnecting"), area.Center().Sub(geom.Pt(0, area.Height/4)), kit.Large, kit.Gold)
	}
	switch back := ui.Back(); {
	case back && s.chat.open:
		s.chat.open = false
	case back || leaving:
		s.leave()
	}
}

func (s *Scene) drawHeader(area stage.Rect) (leaving bool) {
	const signWidth, labelledWidth, iconSize = 128, 112, 24
	ui := s.ui
	leaving = ui.Button(geom.CutLeft(&area, kit.RowHeight, kit.Gap), kit.Button{Name: "hangar.leave", Icon: "left", Role: kit.Passive})

	sign := geom.CutLeft(&area, signWidth, kit.Gap)
	ui.Plate(sign, kit.Navy)
	sign = sign.Grow(-kit.Gap / 2)
	ui.Icon("friends", geom.CutLeft(&sign, iconSize+kit.Gap, kit.Gap/2).Center(), iconSize, kit.Gold)
	ui.Label(ui.Word("hangar.title"), geom.CutTop(&sign, sign.Height*0.55, 0), kit.Body, kit.White, stage.AlignLeft)
	ui.Label(ui.Line(ui.Word("hangar.count"), s.crowd.count), sign, kit.Small, kit.Mist, stage.AlignLeft)

	width := float32(labelledWidth)
	if ui.Upright() {
		width = kit.RowHeight
	}
	if ui.Button(geom.CutRight(&area, width, kit.Gap), kit.Button{Name: "hangar.outfit", Icon: "paint", Tint: kit.Orange, Role: kit.Passive}) {
		s.openWardrobe()
	}
	if ui.Button(geom.CutRight(&area, width, kit.Gap), kit.Button{Name: "hangar.chat", Icon: "chat", Tint: kit.Blue, Role: kit.Passive}) {
		if s.chat.open {
			s.chat.open = false
		} else {
			s.openChat()
		}
	}
	return leaving
}

func (s *Scene) drawHint(center stage.Point) {
	switch ui := s.ui; {
	case ui.Gamepad():
		ui.Banner("", ui.Word("hangar.pad"), center, kit.Small, kit.Mist)
	case !ui.Touch():
		ui.Banner("", ui.Word("hangar.keys"), center, kit.Small, kit.Mist)
	}
}
