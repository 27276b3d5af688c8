package atlas_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickwell/tickwell/content/atlas"
)

// patterned is clear but for the part visible, where every pixel differs and is partly transparent.
func patterned(width, height int, visible image.Rectangle, shade uint8) *image.NRGBA {
	result := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range visible.Dy() {
		for x := range visible.Dx() {
			pixel := color.NRGBA{R: uint8(x * 5), G: uint8(y * 5), B: shade, A: uint8(3 + x + y)}
			result.SetNRGBA(visible.Min.X+x, visible.Min.Y+y, pixel)
		}
	}
	return result
}

func square(side int, shade uint8) *image.NRGBA {
	return patterned(side, side, image.Rect(0, 0, side, side), shade)
}

// awkwardName must come through JSON and XML unchanged.
const awkwardName = "坦克 & 'co' {1}.png"

func mixedSprites() []atlas.Sprite {
	return []atlas.Sprite{
		{Name: "whole.png", Image: square(40, 1)},
		{Name: "margins.png", Image: patterned(64, 48, image.Rect(4, 10, 45, 40), 2)},
		{Name: "moved.png", Image: patterned(60, 60, image.Rect(12, 2, 53, 32), 2)},
		{Name: "clear.png", Image: image.NewNRGBA(image.Rect(0, 0, 8, 8))},
		{Name: awkwardName, Image: patterned(50, 20, image.Rect(0, 0, 50, 18), 3)},
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expectError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

func pack(t *testing.T, sprites []atlas.Sprite, options atlas.Options) []atlas.Page {
	t.Helper()
	pages, err := atlas.Pack("art", sprites, options)
	must(t, err)
	return pages
}

// saveSprites returns a new folder named "art".
func saveSprites(t *testing.T, sprites ...atlas.Sprite) string {
	t.Helper()
	folder := filepath.Join(t.TempDir(), "art")
	for _, sprite := range sprites {
		var encoded bytes.Buffer
		must(t, png.Encode(&encoded, sprite.Image))
		path := filepath.Join(folder, sprite.Name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.WriteFile(path, encoded.Bytes(), 0o644))
	}
	return folder
}

func build(input, output string, options atlas.Options) error {
	folders, err := atlas.Find([]string{input}, output)
	if err != nil {
		return err
	}
	return atlas.Build(folders, output, options, nil)
}

// expectSprite puts a frame back on its canvas, as an engine does, and compares every pixel.
func expectSprite(t *testing.T, page *image.NRGBA, frame atlas.Frame, want image.Image) {
	t.Helper()
	if frame.SourceSize != want.Bounds().Size() {
		t.Fatalf("%s is %v, want %v", frame.Name, frame.SourceSize, want.Bounds().Size())
	}
	part := page.SubImage(frame.Bounds)
	shift := frame.Bounds.Min.Sub(frame.Offset)
	for y := range frame.SourceSize.Y {
		for x := range frame.SourceSize.X {
			if got := part.At(x+shift.X, y+shift.Y); got != want.At(x, y) {
				t.Fatalf("%s at %d,%d is %v, want %v", frame.Name, x, y, got, want.At(x, y))
			}
		}
	}
}

func findFrame(t *testing.T, pages []atlas.Page, name string) (*image.NRGBA, atlas.Frame) {
	t.Helper()
	for _, page := range pages {
		for _, frame := range page.Frames {
			if frame.Name == name {
				return page.Image, frame
			}
		}
	}
	t.Fatalf("no page has %q", name)
	return nil, atlas.Frame{}
}
