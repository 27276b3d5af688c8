package stage

import "image/color"

// Stage collects what a game draws in one frame.
type Stage struct {
	device     Device
	glyphs     *glyphAtlas
	list       DrawList
	size       Point
	pixelRatio float32
	camera     Camera
}

// New returns a stage that keeps its textures on a device.
func New(device Device) *Stage {
	return &Stage{device: device, glyphs: newGlyphAtlas(device), pixelRatio: 1, camera: Camera{Zoom: 1}}
}

// Begin starts a black frame, drawn in screen coordinates. The host calls it
// with the screen's logical size and the device pixels to a logical pixel.
func (s *Stage) Begin(size Point, pixelRatio float32) {
	s.size, s.pixelRatio = size, pixelRatio
	s.camera = Camera{Zoom: 1}
	s.Clear(color.NRGBA{})
	s.glyphs.makeRoom()
}

// List returns the frame drawn so far. It is valid until the next Begin.
func (s *Stage) List() DrawList { return s.list }

// Size returns the screen's size in logical pixels.
func (s *Stage) Size() Point { return s.size }

// SetCamera sets the coordinates of everything drawn after it.
func (s *Stage) SetCamera(camera Camera) { s.camera = camera }

// Clear covers the whole screen with an opaque colour, which costs the
// graphics card far less than a rectangle of that size.
func (s *Stage) Clear(background color.NRGBA) {
	s.list.Background = color.RGBA{background.R, background.G, background.B, opaque}
	s.list.Vertices = s.list.Vertices[:0]
	s.list.Batches = s.list.Batches[:0]
}

// Fill draws a rectangle of one colour.
func (s *Stage) Fill(area Rect, fill color.NRGBA) {
	corners := area.corners()
	for i, corner := range corners {
		corners[i] = s.toDevice(corner)
	}
	s.addQuad(s.glyphs.texture, corners, solidSource, premultiply(fill, 1))
}

func (s *Stage) toDevice(world Point) Point { return s.camera.ToScreen(world).Mul(s.pixelRatio) }

func (s *Stage) addQuad(texture Texture, corners [4]Point, source Rect, tint color.RGBA) {
	last := len(s.list.Batches) - 1
	if last < 0 || s.list.Batches[last].Texture != texture || s.list.Batches[last].Quads == MaxBatchQuads {
		s.list.Batches = append(s.list.Batches, Batch{Texture: texture})
		last++
	}
	s.list.Batches[last].Quads++

	sources := source.corners()
	s.list.Vertices = append(s.list.Vertices,
		Vertex{corners[0], sources[0], tint},
		Vertex{corners[1], sources[1], tint},
		Vertex{corners[2], sources[2], tint},
		Vertex{corners[3], sources[3], tint},
	)
}

const opaque = 0xff

func premultiply(straight color.NRGBA, opacity float32) color.RGBA {
	alpha := uint32(float32(straight.A) * min(max(opacity, 0), 1))
	return color.RGBA{
		R: uint8(uint32(straight.R) * alpha / opaque),
		G: uint8(uint32(straight.G) * alpha / opaque),
		B: uint8(uint32(straight.B) * alpha / opaque),
		A: uint8(alpha),
	}
}
