package stage

import (
	"bytes"
	"image"
	"strings"
)

const (
	// atlasSize is a texture size that every WebGL device in use accepts.
	atlasSize = 2048
	// solidSize is the side of the white block in the atlas's corner. Rectangles
	// sample its middle, out of filtering's reach of the neighbours.
	solidSize = 4

	// A cell's measures, as fractions of the font size. They leave room for
	// stacked accents, descenders and letters that overhang their advance.
	cellHeight   = 1.6
	cellBaseline = 1.15
	cellMargin   = 0.2
)

var solidSource = Rect{X: solidSize / 2.0 / atlasSize, Y: solidSize / 2.0 / atlasSize}

type glyphKey struct {
	text string
	font Font
}

type glyph struct {
	// area is relative to a pen at the middle of the line's height.
	area    Rect
	source  Rect
	advance float32
	visible bool
}

// glyphAtlas packs rasterised text into rows of one texture. When it is full,
// new glyphs are left out of that frame, whose quads still point at the old
// ones, and the next frame starts from an empty atlas.
type glyphAtlas struct {
	device    Device
	texture   Texture
	known     map[glyphKey]glyph
	next      image.Point
	rowHeight int
	full      bool
}

func newGlyphAtlas(device Device) *glyphAtlas {
	atlas := &glyphAtlas{
		device:  device,
		texture: device.NewTexture(atlasSize, atlasSize, nil),
		known:   map[glyphKey]glyph{},
	}
	white := bytes.Repeat([]byte{opaque}, solidSize*solidSize*bytesPerPixel)
	device.WritePixels(atlas.texture, image.Rect(0, 0, solidSize, solidSize), white)
	atlas.empty()
	return atlas
}

func (a *glyphAtlas) makeRoom() {
	if a.full {
		a.empty()
	}
}

func (a *glyphAtlas) empty() {
	clear(a.known)
	// The gap keeps filtering from mixing the white block into the first row.
	a.next, a.rowHeight, a.full = image.Pt(0, solidSize+1), 0, false
}

func (a *glyphAtlas) find(text string, font Font) glyph {
	found, ok := a.known[glyphKey{text, font}]
	if !ok {
		kept := strings.Clone(text)
		found = a.rasterise(kept, font)
		a.known[glyphKey{kept, font}] = found
	}
	return found
}

func (a *glyphAtlas) rasterise(text string, font Font) glyph {
	advance := a.device.MeasureText(text, font)
	if text == " " {
		return glyph{advance: advance}
	}
	size := float32(font.Size)
	pen := image.Pt(int(size*cellMargin)+1, int(round(size*cellBaseline)))
	width := min(int(advance)+1+2*pen.X, atlasSize)
	height := int(round(size * cellHeight))
	cell, ok := a.reserve(width, height)
	if !ok {
		return glyph{advance: advance}
	}
	a.device.WriteText(a.texture, cell, pen, text, font)
	whole := Sprite{texel: Point{1.0 / atlasSize, 1.0 / atlasSize}}
	return glyph{
		area:    Rect{float32(-pen.X), float32(-height / 2), float32(width), float32(height)},
		source:  whole.Part(cell).source(),
		advance: advance,
		visible: true,
	}
}

func (a *glyphAtlas) reserve(width, height int) (cell image.Rectangle, ok bool) {
	if a.next.X+width > atlasSize {
		a.next, a.rowHeight = image.Pt(0, a.next.Y+a.rowHeight), 0
	}
	if a.next.Y+height > atlasSize {
		a.full = true
		return image.Rectangle{}, false
	}
	cell = image.Rectangle{Min: a.next, Max: a.next.Add(image.Pt(width, height))}
	a.next.X += width
	a.rowHeight = max(a.rowHeight, height)
	return cell, true
}
