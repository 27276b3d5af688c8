package view

import (
	"github.com/tickwell/tickwell/client/stage"
	"github.com/tickwell/tickwell/games/tanks/view/internal/art"
)

const buttonWidth, buttonHeight, buttonGap = 380, 48, 12

type button struct {
	label string
	press func()
}

// buttons is a column of them, worked by the pointer, or by the arrows and Enter.
type buttons struct {
	list []button
	// top is the first one's distance below the middle of the screen.
	top      float32
	selected int
	// pointer is where the last update saw it, if there was one.
	pointer stage.Point
	updated bool
}

func (b *buttons) area(ui *overlay, index int) stage.Rect {
	return around(ui.middle(0, b.top+float32(index)*(buttonHeight+buttonGap)), buttonWidth, buttonHeight)
}

func (b *buttons) update(ui *overlay, input *stage.Input) {
	if len(b.list) == 0 {
		return
	}
	if input.Pressed("ArrowDown") {
		b.selected = (b.selected + 1) % len(b.list)
	}
	if input.Pressed("ArrowUp") {
		b.selected = (b.selected + len(b.list) - 1) % len(b.list)
	}
	// A pointer at rest leaves the selection to the keyboard.
	moved, clicked := b.updated && input.Pointer != b.pointer, input.Pressed(stage.PointerPrimary)
	b.pointer, b.updated = input.Pointer, true
	chosen := input.Pressed("Enter")
	for index := range b.list {
		if (moved || clicked) && b.area(ui, index).Contains(ui.camera.ToWorld(input.Pointer)) {
			b.selected, chosen = index, chosen || clicked
		}
	}
	if chosen {
		b.list[b.selected].press()
	}
}

func (b *buttons) draw(ui *overlay) {
	for index, button := range b.list {
		face, lettering := art.Slate, art.White
		if index == b.selected {
			face, lettering = art.Gold, art.Ink
		}
		area := b.area(ui, index)
		ui.Fill(area, face)
		ui.Text(button.label, area.Center(), bold(bodyText, lettering, stage.AlignCenter))
	}
}
