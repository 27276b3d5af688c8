// Package picture finds PNG files and decodes them within a pixel limit.
package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"

	"github.com/tickwell/tickwell/internal/files"
)

// MaxPixels is the area of the largest texture that games commonly use. It
// decodes to 256 MiB.
const MaxPixels = 8192 * 8192

// MaxFileMiB has room for that many pixels, uncompressed.
const MaxFileMiB = 300

// Signature begins every PNG file.
const Signature = "\x89PNG\r\n\x1a\n"

// CheckSize refuses an image of more than MaxPixels.
func CheckSize(width, height int) error {
	if int64(width)*int64(height) > MaxPixels {
		return fmt.Errorf("%d x %d is over the limit of %d pixels (8192 x 8192); scale or split the image", width, height, MaxPixels)
	}
	return nil
}

// Load decodes the PNG file at path. Its errors name the file.
func Load(path string) (*image.NRGBA, error) {
	data, err := files.Read(path, MaxFileMiB)
	if err != nil {
		return nil, err
	}
	decoded, err := Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return decoded, nil
}

// Measure reads the header of a PNG, and refuses one of more than MaxPixels.
func Measure(data []byte) (image.Config, error) {
	if !bytes.HasPrefix(data, []byte(Signature)) {
		return image.Config{}, errors.New("not a PNG file; export it as PNG")
	}
	header, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return image.Config{}, damaged(err)
	}
	return header, CheckSize(header.Width, header.Height)
}

// Decode decodes a PNG of any kind to 8 bits a channel. The size is checked
// before any memory is taken for pixels.
func Decode(data []byte) (*image.NRGBA, error) {
	if _, err := Measure(data); err != nil {
		return nil, err
	}
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, damaged(err)
	}
	return ToNRGBA(decoded), nil
}

func damaged(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("damaged PNG: the file ends early")
	}
	return fmt.Errorf("damaged PNG: %w", err)
}

// ToNRGBA returns the pixels with their origin at (0, 0) and no gaps between
// rows. An image that is already so is returned as it is.
func ToNRGBA(source image.Image) *image.NRGBA {
	bounds := source.Bounds()
	const pixelBytes = 4
	if same, ok := source.(*image.NRGBA); ok && bounds.Min == (image.Point{}) && len(same.Pix) == pixelBytes*bounds.Dx()*bounds.Dy() {
		return same
	}
	result := image.NewNRGBA(image.Rectangle{Max: bounds.Size()})
	if indexed, ok := source.(*image.Paletted); ok {
		expandPalette(result, indexed)
		return result
	}
	if opaque, ok := source.(interface{ Opaque() bool }); ok && opaque.Opaque() {
		// Without transparency the two layouts agree, and draw has fast paths to RGBA.
		alias := &image.RGBA{Pix: result.Pix, Stride: result.Stride, Rect: result.Rect}
		draw.Draw(alias, alias.Rect, source, bounds.Min, draw.Src)
		return result
	}
	for y := range bounds.Dy() {
		for x := range bounds.Dx() {
			result.SetNRGBA(x, y, straight(source.At(bounds.Min.X+x, bounds.Min.Y+y)))
		}
	}
	return result
}

func expandPalette(result *image.NRGBA, source *image.Paletted) {
	colors := make([]color.NRGBA, len(source.Palette))
	for index, entry := range source.Palette {
		colors[index] = straight(entry)
	}
	for y := range result.Rect.Dy() {
		for x, index := range source.Pix[y*source.Stride:][:result.Rect.Dx()] {
			result.SetNRGBA(x, y, colors[index])
		}
	}
}

// straight avoids a round trip through premultiplied alpha, which would change
// the colour of faint pixels.
func straight(pixel color.Color) color.NRGBA {
	if deep, ok := pixel.(color.NRGBA64); ok {
		return color.NRGBA{R: uint8(deep.R >> 8), G: uint8(deep.G >> 8), B: uint8(deep.B >> 8), A: uint8(deep.A >> 8)}
	}
	return color.NRGBAModel.Convert(pixel).(color.NRGBA)
}
