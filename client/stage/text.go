package stage

import (
	"image/color"
	"math"
	"unsafe"
)

// Align says which part of a line of text lies at its position.
type Align uint8

// The alignments.
const (
	AlignLeft Align = iota
	AlignCenter
	AlignRight
)

// TextStyle says how text is drawn.
type TextStyle struct {
	// Size is the font size in the camera's units. Every size is rasterised
	// anew, so text should not grow or shrink smoothly.
	Size  float32
	Color color.NRGBA
	Align Align
	Bold  bool
}

// maxFontSize keeps one heading from filling the atlas. Larger text is stretched.
const maxFontSize = 160

// Text draws one line in any script, centred vertically on its position. The
// text is never read as markup.
func (s *Stage) Text(text string, at Point, style TextStyle) {
	switch style.Align {
	case AlignLeft:
	case AlignCenter:
		at.X -= s.TextWidth(text, style) / 2
	case AlignRight:
		at.X -= s.TextWidth(text, style)
	}
	font, stretch := s.font(style)
	tint := premultiply(style.Color, 1)
	pen := s.toDevice(at)
	// Glyphs blur unless they start on whole device pixels, and a moving line
	// shimmers unless they all round the same way.
	pen = Point{round(pen.X), round(pen.Y)}
	for piece := range pieces(text) {
		glyph := s.glyphs.find(piece, font)
		if glyph.visible {
			area := Rect{
				X:      round(pen.X + glyph.area.X*stretch),
				Y:      round(pen.Y + glyph.area.Y*stretch),
				Width:  glyph.area.Width * stretch,
				Height: glyph.area.Height * stretch,
			}
			s.addQuad(s.glyphs.texture, area.corners(), glyph.source, tint)
		}
		pen.X += glyph.advance * stretch
	}
}

// TextBytes is Text for UTF-8 in a reused buffer, so that a line with a
// changing number in it need not allocate.
func (s *Stage) TextBytes(text []byte, at Point, style TextStyle) {
	// The string does not outlive this call: the atlas clones what it keeps.
	s.Text(unsafe.String(unsafe.SliceData(text), len(text)), at, style)
}

// TextWidth returns the width of a line in the camera's units.
func (s *Stage) TextWidth(text string, style TextStyle) float32 {
	font, stretch := s.font(style)
	var width float32
	for piece := range pieces(text) {
		width += s.glyphs.find(piece, font).advance
	}
	return width * stretch / (s.camera.Zoom * s.pixelRatio)
}

func (s *Stage) font(style TextStyle) (font Font, stretch float32) {
	wanted := max(round(style.Size*s.camera.Zoom*s.pixelRatio), 1)
	size := min(wanted, maxFontSize)
	return Font{Size: int(size), Bold: style.Bold}, wanted / size
}

func round(value float32) float32 { return float32(math.Floor(float64(value) + 0.5)) }
