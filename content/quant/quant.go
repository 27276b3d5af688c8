// Package quant makes PNG files smaller by giving them a palette of at most 256
// colours, partial alpha included.
//
// An image that fits the palette is stored exactly. Any other gets a palette by
// variance-based splitting and k-means, in which clear pixels stay clear and
// opaque pixels stay opaque. [Shrink] works on a file's bytes, [Encode] on an
// image and [Batch] on files and folders. All are safe for concurrent use.
package quant

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/png"
	"math"

	"github.com/tickwell/tickwell/content/internal/picture"
)

const (
	// MaxColors is the size of the largest PNG palette.
	MaxColors = 256
	// DefaultMinPSNR is the default quality floor, in decibels. Photographs reach
	// it with a full palette; noise and wide rainbow gradients do not.
	DefaultMinPSNR = 30
	// minColors leaves room for a clear entry and a visible one.
	minColors = 2
)

// Options tune the result. The zero value gives the defaults.
type Options struct {
	// Colors is the most that the palette may hold, from 2 to MaxColors. Zero means MaxColors.
	Colors int
	// MinPSNR is the quality floor: an image whose palette would give fewer
	// decibels keeps its own colours. Zero means DefaultMinPSNR, a negative value
	// accepts any loss, and infinity accepts none.
	MinPSNR float64
	// Dither trades banding in gradients for fine noise and a larger file.
	Dither bool
}

// Validate reports an option that is out of range.
func (o Options) Validate() error {
	if o.Colors != 0 && (o.Colors < minColors || o.Colors > MaxColors) {
		return fmt.Errorf("a palette holds %d to %d colours, not %d", minColors, MaxColors, o.Colors)
	}
	if math.IsNaN(o.MinPSNR) {
		return errors.New("the quality floor is not a number")
	}
	return nil
}

func (o Options) accepts(psnr float64) bool { return psnr >= cmp.Or(o.MinPSNR, DefaultMinPSNR) }

// Outcome says what was done to an image, in words fit for a report.
type Outcome string

// Only Quantized changes what an image looks like.
const (
	Exact       Outcome = "exact"
	Quantized   Outcome = "quantised"
	BelowFloor  Outcome = "kept: a palette would fall below the quality floor"
	NotSmaller  Outcome = "kept: a palette would be no smaller"
	Animated    Outcome = "kept: it is animated"
	GreyProfile Outcome = "kept: a palette cannot carry its greyscale colour profile"
)

// Result is a PNG file and how it was made.
type Result struct {
	PNG     []byte
	Outcome Outcome
	// PSNR compares PNG with the source, in decibels, over the premultiplied RGBA
	// of the pixels visible in either. It is infinite when they look the same.
	PSNR float64
}

func lossless(data []byte, outcome Outcome) Result {
	return Result{PNG: data, Outcome: outcome, PSNR: math.Inf(1)}
}

// Shrink rewrites a PNG file with a palette. The result is never larger than
// data: when a palette does not help, or would fall below the floor, it is data
// itself. An image of more than 8192 x 8192 pixels is refused from its header.
func Shrink(data []byte, options Options) (Result, error) {
	if err := options.Validate(); err != nil {
		return Result{}, err
	}
	pixels, err := picture.Decode(data)
	if err != nil {
		return Result{}, err
	}
	source := readMetadata(data)
	switch {
	case source.animated:
		return lossless(data, Animated), nil
	case source.greyProfile:
		return lossless(data, GreyProfile), nil
	}
	indexed, psnr := reduce(pixels, options)
	if source.deep {
		psnr = min(psnr, eightBitPSNR)
	}
	if !options.accepts(psnr) {
		return lossless(data, BelowFloor), nil
	}
	result := withPalette(indexed, psnr, source.appearance)
	if len(result.PNG) >= len(data) {
		return lossless(data, NotSmaller), nil
	}
	return result, nil
}

// Encode writes an image, taken at 8 bits a channel, as a PNG file with a
// palette, or in full colour when a palette would fall below the floor. An image
// of more than 8192 x 8192 pixels is refused.
func Encode(source image.Image, options Options) (Result, error) {
	bounds := source.Bounds()
	if err := cmp.Or(options.Validate(), picture.CheckSize(bounds.Dx(), bounds.Dy())); err != nil {
		return Result{}, err
	}
	if bounds.Empty() {
		return Result{}, errors.New("the image has no pixels")
	}
	pixels := picture.ToNRGBA(source)
	if indexed, psnr := reduce(pixels, options); options.accepts(psnr) {
		return withPalette(indexed, psnr, nil), nil
	}
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	if err := encoder.Encode(&file, pixels); err != nil {
		return Result{}, err
	}
	return lossless(file.Bytes(), BelowFloor), nil
}

func withPalette(indexed *indexedImage, psnr float64, appearance []byte) Result {
	outcome := Quantized
	if math.IsInf(psnr, 1) {
		outcome = Exact
	}
	return Result{PNG: writePNG(indexed, appearance), Outcome: outcome, PSNR: psnr}
}

// reduce gives the pixels a palette, and measures what that cost.
func reduce(pixels *image.NRGBA, options Options) (*indexedImage, float64) {
	limit := cmp.Or(options.Colors, MaxColors)
	// Colours under clear pixels show when a texture is filtered, so they are
	// merged only when the palette has no room for them.
	for _, mergeClear := range []bool{false, true} {
		if exact := indexExactly(pixels, limit, mergeClear); exact != nil {
			return exact, math.Inf(1)
		}
	}
	samples, hasClear := histogram(pixels)
	if hasClear {
		limit--
	}
	colors := refine(samples, split(samples, limit))
	if hasClear {
		colors = append(colors, clearPixel)
	}
	indexed := newIndexedImage(pixels, colors)
	if options.Dither {
		dither(pixels, indexed)
	} else {
		remap(pixels, indexed)
	}
	return indexed, measurePSNR(pixels, indexed)
}
