package quant

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// indexedImage holds one palette index for each pixel, row after row.
type indexedImage struct {
	width, height int
	colors        []pixel
	indices       []uint8
}

func newIndexedImage(pixels *image.NRGBA, colors []pixel) *indexedImage {
	size := pixels.Rect.Size()
	return &indexedImage{width: size.X, height: size.Y, colors: colors, indices: make([]uint8, size.X*size.Y)}
}

// indexExactly returns nil when the image has more than limit colours.
func indexExactly(pixels *image.NRGBA, limit int, mergeClear bool) *indexedImage {
	indexed := newIndexedImage(pixels, nil)
	seen := newColorSet(limit)
	var previous pixel
	var index int
	for position := range indexed.indices {
		current := pixelAt(pixels.Pix, position)
		if mergeClear && current.clear() {
			current = clearPixel
		}
		if current != previous || position == 0 {
			if index = seen.add(current); index == setIsFull {
				return nil
			}
			previous = current
		}
		indexed.indices[position] = uint8(index)
	}
	indexed.colors = seen.colors
	return indexed
}

// sortPalette drops unused colours and orders the rest by alpha and brightness.
// Opaque colours come last, where PNG need not store their alpha, and similar
// colours get close indices, which row filters can predict.
func (m *indexedImage) sortPalette() {
	var used [MaxColors]bool
	for _, index := range m.indices {
		used[index] = true
	}
	var sorted []pixel
	for index, color := range m.colors {
		if used[index] && !slices.Contains(sorted, color) {
			sorted = append(sorted, color)
		}
	}
	slices.SortStableFunc(sorted, func(left, right pixel) int {
		return cmp.Or(cmp.Compare(left.alpha(), right.alpha()), cmp.Compare(brightness(left), brightness(right)))
	})
	var moved [MaxColors]uint8
	for index, color := range m.colors {
		moved[index] = uint8(slices.Index(sorted, color))
	}
	for position, index := range m.indices {
		m.indices[position] = moved[index]
	}
	m.colors = sorted
}

func brightness(color pixel) int { return int(color.red()) + int(color.green()) + int(color.blue()) }

// eightBitPSNR is what cutting 16-bit channels to 8 bits typically leaves.
const eightBitPSNR = 58.9

func measurePSNR(pixels *image.NRGBA, indexed *indexedImage) float64 {
	points := pointsOf(indexed.colors)
	var squaredError, visible float64
	for position, index := range indexed.indices {
		if source := pixelAt(pixels.Pix, position); !source.clear() || !indexed.colors[index].clear() {
			squaredError += source.point().squaredDistance(points[index])
			visible++
		}
	}
	return 10 * math.Log10(fullScale*fullScale*pixelBytes*visible/squaredError)
}

func pointsOf(colors []pixel) []point {
	points := make([]point, len(colors))
	for index, color := range colors {
		points[index] = color.point()
	}
	return points
}
