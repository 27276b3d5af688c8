package stage_test

import (
	"bytes"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"testing"

	_ "golang.org/x/image/webp"

	"github.com/tickwell/tickwell/client/stage"
	"github.com/tickwell/tickwell/internal/fuzztest"
)

// FuzzPictureSize checks that no picture passes for smaller than a decoder finds it,
// since the size is what keeps a stranger's portrait from filling memory.
func FuzzPictureSize(f *testing.F) {
	var asPNG, asJPEG, asGIF bytes.Buffer
	picture := image.NewGray(image.Rect(0, 0, 3, 2))
	_, _, _ = png.Encode(&asPNG, picture), jpeg.Encode(&asJPEG, picture, nil), gif.Encode(&asGIF, picture, &gif.Options{NumColors: 2})
	seeds := [][]byte{
		asPNG.Bytes(), asJPEG.Bytes(), asGIF.Bytes(), bytes.Replace(asGIF.Bytes(), []byte(","), []byte("!\xfe\x02hi\x00,"), 1),
		[]byte("RIFF\x16\x00\x00\x00WEBPVP8 \x0a\x00\x00\x00\x10\x00\x00\x9d\x01\x2a\x03\x00\x02\x00"),
		[]byte("RIFF\x12\x00\x00\x00WEBPVP8L\x06\x00\x00\x00\x2f\x02\x40\x00\x00\x00"),
		[]byte("RIFF\x16\x00\x00\x00WEBPVP8X\x0a\x00\x00\x00\x10\x00\x00\x00\x02\x00\x00\x01\x00\x00"),
	}
	for _, seed := range seeds {
		if size, err := stage.PictureSize(seed); size != picture.Rect.Max {
			f.Fatalf("%q is %v: %v", seed, size, err)
		}
	}
	fuzztest.Target{Seeds: seeds, Mutations: 1000, Check: func(t *testing.T, data []byte) {
		size, err := stage.PictureSize(data)
		if err != nil {
			return
		}
		if found, format, err := image.DecodeConfig(bytes.NewReader(data)); err == nil && (found.Width > size.X || found.Height > size.Y) {
			t.Errorf("a %s of %d by %d passes for %v", format, found.Width, found.Height, size)
		}
	}}.Run(f)
}
