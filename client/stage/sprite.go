package stage

import (
	"image"
	"image/color"
	"math"
)

// Sprite is a texture or a part of one. Parts of one texture share a draw call.
type Sprite struct {
	texture Texture
	// area is in the texture's pixels, and texel is the size of one of those
	// in texture coordinates.
	area  Rect
	texel Point
}

// Placement says where and how a sprite is drawn.
type Placement struct {
	// Center and Size are in the camera's units.
	Center, Size Point
	// Rotation is in radians, clockwise on the screen, about the centre.
	Rotation float32
	// Tint multiplies the sprite's colours. The zero value leaves them alone.
	Tint color.NRGBA
	// Fade runs from 0, fully drawn, to 1, invisible.
	Fade float32
}

const bytesPerPixel = 4

// NewSprite copies a picture into a new texture, which lives as long as the
// stage. Call it while loading, not in every frame.
func (s *Stage) NewSprite(picture *image.RGBA) Sprite {
	bounds := picture.Bounds()
	width, height := bounds.Dx(), bounds.Dy()
	// A sub-image has gaps between its rows, which a device does not expect.
	pixels := make([]byte, 0, width*height*bytesPerPixel)
	for row := range height {
		pixels = append(pixels, picture.Pix[row*picture.Stride:][:width*bytesPerPixel]...)
	}
	return Sprite{
		texture: s.device.NewTexture(width, height, pixels),
		area:    Rect{Width: float32(width), Height: float32(height)},
		texel:   Point{1 / float32(width), 1 / float32(height)},
	}
}

// Part returns an area of the sprite, given in pixels from its top left corner.
func (s Sprite) Part(area image.Rectangle) Sprite {
	s.area = Rect{
		X:      s.area.X + float32(area.Min.X),
		Y:      s.area.Y + float32(area.Min.Y),
		Width:  float32(area.Dx()),
		Height: float32(area.Dy()),
	}
	return s
}

func (s Sprite) source() Rect {
	return Rect{s.area.X * s.texel.X, s.area.Y * s.texel.Y, s.area.Width * s.texel.X, s.area.Height * s.texel.Y}
}

// Draw draws a sprite.
func (s *Stage) Draw(sprite Sprite, at Placement) {
	half := at.Size.Mul(s.camera.Zoom * s.pixelRatio / 2)
	right, down := Point{X: half.X}, Point{Y: half.Y}
	if at.Rotation != 0 {
		sin, cos := math.Sincos(float64(at.Rotation))
		right = Point{float32(cos), float32(sin)}.Mul(half.X)
		down = Point{float32(-sin), float32(cos)}.Mul(half.Y)
	}
	center := s.toDevice(at.Center)
	top, bottom := center.Sub(down), center.Add(down)
	corners := [4]Point{top.Sub(right), top.Add(right), bottom.Add(right), bottom.Sub(right)}

	if at.Tint == (color.NRGBA{}) {
		at.Tint = color.NRGBA{opaque, opaque, opaque, opaque}
	}
	s.addQuad(sprite.texture, corners, sprite.source(), premultiply(at.Tint, 1-at.Fade))
}
