package art

import (
	"image"
	"image/color"

	"github.com/tickwell/tickwell/client/stage"
)

// bleed is how many pixels a picture goes on past its edge, so that filtering
// leaves no seam between tiles and takes nothing from a neighbour on the sheet.
const bleed = 2

// canvas paints one square picture on a sheet.
type canvas struct {
	sheet *image.RGBA
	area  image.Rectangle
}

func (c canvas) fill(outline shape, paint color.NRGBA) { c.glow(outline, paint, 0) }

// inked fills a shape inside a dark border.
func (c canvas) inked(outline shape, paint color.NRGBA) {
	const border = 0.05
	c.fill(outline.grown(border), Ink)
	c.fill(outline, paint)
}

// glow fills a shape whose edge fades over a width.
func (c canvas) glow(outline shape, paint color.NRGBA, width float32) {
	pixel := 2 / float32(c.area.Dx())
	width = max(width, pixel)
	toPixel := func(coordinate float32) int { return int((coordinate+1)/pixel+bleed) - bleed }
	reach := outline.bounds.Grow(width + pixel)
	covered := image.Rect(toPixel(reach.X), toPixel(reach.Y), toPixel(reach.X+reach.Width), toPixel(reach.Y+reach.Height))
	covered = covered.Add(c.area.Min).Intersect(c.area.Inset(-bleed))

	for y := covered.Min.Y; y < covered.Max.Y; y++ {
		for x := covered.Min.X; x < covered.Max.X; x++ {
			at := stage.Point{X: (float32(x-c.area.Min.X)+0.5)*pixel - 1, Y: (float32(y-c.area.Min.Y)+0.5)*pixel - 1}
			if coverage := 0.5 - outline.distance(at)/width; coverage > 0 {
				c.blend(x, y, paint, min(coverage, 1))
			}
		}
	}
}

func (c canvas) blend(x, y int, paint color.NRGBA, coverage float32) {
	alpha := coverage * float32(paint.A) / opaque
	under := c.sheet.Pix[c.sheet.PixOffset(x, y):]
	for i, channel := range [...]uint8{paint.R, paint.G, paint.B, opaque} {
		under[i] = uint8(float32(channel)*alpha + float32(under[i])*(1-alpha) + 0.5)
	}
}
