package stage

import (
	"image"
	"unicode/utf8"
)

// Headless is a Device with no screen, for testing views. It keeps no pixels,
// and every character is half as wide as the font's size.
type Headless struct{ textures Texture }

// NewTexture returns the next handle.
func (h *Headless) NewTexture(_, _ int, _ []byte) Texture {
	h.textures++
	return h.textures
}

// WritePixels discards the pixels.
func (*Headless) WritePixels(Texture, image.Rectangle, []byte) {}

// MeasureText returns the text's width in the imaginary font.
func (*Headless) MeasureText(text string, font Font) float32 {
	return float32(utf8.RuneCountInString(text)*font.Size) / 2
}

// WriteText discards the text.
func (*Headless) WriteText(Texture, image.Rectangle, image.Point, string, Font) {}
