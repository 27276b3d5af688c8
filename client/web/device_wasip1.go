package web

import (
	"image"
	"math"
	"unsafe"

	"github.com/tickwell/tickwell/client/stage"
)

//go:wasmimport tickwell newTexture
func hostNewTexture(width, height int32, pixels *byte) stage.Texture

//go:wasmimport tickwell writePixels
func hostWritePixels(texture stage.Texture, x, y, width, height int32, pixels *byte)

//go:wasmimport tickwell measureText
func hostMeasureText(text string, size int32, bold bool) float32

//go:wasmimport tickwell writeText
func hostWriteText(texture stage.Texture, x, y, width, height, penX, penY int32, text string, size int32, bold bool)

//go:wasmimport tickwell clear
func hostClear(red, green, blue float32)

//go:wasmimport tickwell draw
func hostDraw(vertices unsafe.Pointer, vertexCount int32, batches unsafe.Pointer, batchCount int32)

// device is the page's WebGL context and fonts.
type device struct{}

func (device) NewTexture(width, height int, pixels []byte) stage.Texture {
	return hostNewTexture(int32(width), int32(height), unsafe.SliceData(pixels))
}

func (device) WritePixels(texture stage.Texture, area image.Rectangle, pixels []byte) {
	x, y, width, height := measures(area)
	hostWritePixels(texture, x, y, width, height, unsafe.SliceData(pixels))
}

func (device) MeasureText(text string, font stage.Font) float32 {
	return hostMeasureText(text, int32(font.Size), font.Bold)
}

func (device) WriteText(texture stage.Texture, area image.Rectangle, pen image.Point, text string, font stage.Font) {
	x, y, width, height := measures(area)
	hostWriteText(texture, x, y, width, height, int32(pen.X), int32(pen.Y), text, int32(font.Size), font.Bold)
}

func measures(area image.Rectangle) (x, y, width, height int32) {
	return int32(area.Min.X), int32(area.Min.Y), int32(area.Dx()), int32(area.Dy())
}

func present(list stage.DrawList) {
	level := func(channel uint8) float32 { return float32(channel) / math.MaxUint8 }
	hostClear(level(list.Background.R), level(list.Background.G), level(list.Background.B))
	hostDraw(
		unsafe.Pointer(unsafe.SliceData(list.Vertices)), int32(len(list.Vertices)),
		unsafe.Pointer(unsafe.SliceData(list.Batches)), int32(len(list.Batches)),
	)
}
