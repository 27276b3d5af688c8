package main

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"testing"
)

func TestScoreCountsOnlyVisiblePixels(t *testing.T) {
	twoPixels := func(pix ...byte) []byte {
		var file bytes.Buffer
		encoder := png.Encoder{CompressionLevel: png.NoCompression}
		if err := encoder.Encode(&file, &image.NRGBA{Pix: pix, Stride: len(pix), Rect: image.Rect(0, 0, 2, 1)}); err != nil {
			t.Fatal(err)
		}
		return file.Bytes()
	}
	got, err := scoreFile(twoPixels(10, 0, 0, 255, 99, 99, 99, 0), twoPixels(12, 0, 0, 255, 0, 0, 0, 0))
	// An error of 2 in one channel of four is a mean squared error of 1.
	if want := 20 * math.Log10(255); err != nil || math.Abs(got.psnr()-want) > 1e-9 {
		t.Errorf("got %v dB, %v; want %v", got.psnr(), err, want)
	}
}
