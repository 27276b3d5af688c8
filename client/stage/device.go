package stage

import (
	"image"
	"image/color"
)

// Device is what a platform gives a stage: textures and the system's fonts.
// It must not keep the strings or pixels that it is passed.
type Device interface {
	// NewTexture makes a texture from rows of premultiplied RGBA bytes, or a
	// transparent one if pixels is nil.
	NewTexture(width, height int, pixels []byte) Texture
	// WritePixels replaces an area of a texture with premultiplied RGBA bytes.
	WritePixels(texture Texture, area image.Rectangle, pixels []byte)
	// MeasureText returns how far the text moves the pen, in device pixels.
	MeasureText(text string, font Font) float32
	// WriteText replaces an area of a texture with white text on a transparent
	// ground. The pen starts on the baseline, relative to the area's corner.
	WriteText(texture Texture, area image.Rectangle, pen image.Point, text string, font Font)
}

// Texture is a device's handle for a picture that it holds.
type Texture uint32

// Font selects a face of the system's sans-serif font.
type Font struct {
	// Size is the font size in device pixels.
	Size int
	Bold bool
}

// MaxBatchQuads is the most quads in one batch, so that 16-bit indices, which
// are all that WebGL 1 promises, reach every vertex.
const MaxBatchQuads = 1 << 16 / 4

// DrawList is one frame, ready for a graphics card.
type DrawList struct {
	// Background fills the screen first.
	Background color.RGBA
	// Vertices holds four to a quad, which is the triangles 0 1 2 and 0 2 3.
	Vertices []Vertex
	// Batches divides the quads, in order, into draw calls.
	Batches []Batch
}

// Vertex is a corner of a quad. Hosts read its 20 bytes as they lie in memory.
type Vertex struct {
	// Position is in device pixels from the top left corner of the screen.
	Position Point
	// Source is the place in the texture, from 0 to 1 on each axis.
	Source Point
	// Color multiplies the texture. Both have premultiplied alpha.
	Color color.RGBA
}

// Batch is a run of quads with one texture. Hosts read its 8 bytes as they lie
// in memory.
type Batch struct {
	Texture Texture
	Quads   uint32
}
