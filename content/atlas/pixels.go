package atlas

import (
	"image"
	"math"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
)

const (
	pixelBytes  = 4
	alphaOffset = 3
)

// shrink filters in premultiplied alpha, so that the colour of clear pixels does not tint an edge.
func shrink(source *image.NRGBA, scale float64) *image.NRGBA {
	if scale == 1 {
		return source
	}
	width, height := float64(source.Rect.Dx()), float64(source.Rect.Dy())
	newWidth, newHeight := max(math.Round(width*scale), 1), max(math.Round(height*scale), 1)
	result := image.NewNRGBA(image.Rect(0, 0, int(newWidth), int(newHeight)))
	// Scale would take 32 bytes of scratch memory for each pixel; Transform takes none.
	matrix := f64.Aff3{newWidth / width, 0, 0, 0, newHeight / height, 0}
	draw.CatmullRom.Transform(result, matrix, source, source.Rect, draw.Src, nil)
	return result
}

// visibleBounds gives one pixel for a clear image, since engines refuse an empty frame.
func visibleBounds(source *image.NRGBA) image.Rectangle {
	var visible image.Rectangle
	for y := range source.Rect.Dy() {
		row := source.Pix[source.PixOffset(0, y):]
		left, right := 0, source.Rect.Dx()
		for left < right && row[left*pixelBytes+alphaOffset] == 0 {
			left++
		}
		for left < right && row[(right-1)*pixelBytes+alphaOffset] == 0 {
			right--
		}
		visible = visible.Union(image.Rect(left, y, right, y+1))
	}
	if visible.Empty() {
		return image.Rect(0, 0, 1, 1)
	}
	return visible
}

// crop copies, so that the margins can be freed.
func crop(source *image.NRGBA, part image.Rectangle) *image.NRGBA {
	result := image.NewNRGBA(image.Rectangle{Max: part.Size()})
	for y := range part.Dy() {
		copy(result.Pix[y*result.Stride:][:result.Stride], source.Pix[source.PixOffset(part.Min.X, part.Min.Y+y):])
	}
	return result
}

// stamp copies a sprite to bounds and repeats its edge around them. It moves
// bytes, because draw.Draw would round the colour of faint pixels.
func stamp(page *image.NRGBA, bounds image.Rectangle, sprite *image.NRGBA, extrude int) {
	for y := -extrude; y < bounds.Dy()+extrude; y++ {
		nearest := min(max(y, 0), bounds.Dy()-1)
		row := sprite.Pix[nearest*sprite.Stride:][:sprite.Stride]
		first, last := row[:pixelBytes], row[len(row)-pixelBytes:]
		copy(page.Pix[page.PixOffset(bounds.Min.X, bounds.Min.Y+y):], row)
		for distance := range extrude {
			copy(page.Pix[page.PixOffset(bounds.Min.X-1-distance, bounds.Min.Y+y):], first)
			copy(page.Pix[page.PixOffset(bounds.Max.X+distance, bounds.Min.Y+y):], last)
		}
	}
}
