package main

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"

	"github.com/tickwell/tickwell/internal/files"
)

var (
	shrink = []step{{"shrink", "tickwell png in -o out --min-psnr 0", ".png"}}
	pack   = []step{{"pack", "tickwell atlas in -o out", "filled"}}
)

var pictureJobs = []job{
	{"png of %d pixels, painted", 400_000, pictureWriter(6), shrink},
	{"png of %d pixels, noise", 400_000, pictureWriter(256), shrink},
	{"png of %d pixels, flat", 400_000, pictureWriter(0), shrink},
	{"png, %d sprites", 50, spriteWriter(96), shrink},
	{"atlas of %d sprites up to 48 a side", 1000, spriteWriter(48), pack},
	{"atlas of %d sprites up to 200 a side", 200, spriteWriter(200), pack},
}

// paint makes waves of colour with so much grain. With none it makes bands of a few colours.
func paint(width, height, grain int) *image.NRGBA {
	picture, phase := image.NewNRGBA(image.Rect(0, 0, width, height)), 6*random.Float64()
	channel := func(turn float64) uint8 {
		level := 124 + 120*math.Sin(turn+phase)
		if grain == 0 {
			return uint8(level) &^ 63
		}
		return uint8(int(level) + random.IntN(grain))
	}
	for y := range height {
		for x := range width {
			across, down := float64(x)/float64(width), float64(y)/float64(height)
			picture.SetNRGBA(x, y, color.NRGBA{channel(7 * across), channel(5 * down), channel(9 * across * down), 255})
		}
	}
	return picture
}

func savePicture(path string, picture image.Image) error {
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	return files.Write(path, func(file io.Writer) error { return encoder.Encode(file, picture) })
}

func pictureWriter(grain int) func(pixels int) error {
	return func(pixels int) error {
		return savePicture("in/picture.png", paint(sideOf(pixels), sideOf(pixels), grain))
	}
}

func spriteWriter(longest int) func(count int) error {
	const shortest = 8
	side := func() int { return shortest + random.IntN(longest-shortest) }
	return func(count int) (err error) {
		for number := range count {
			err = errors.Join(err, savePicture(fmt.Sprint("in/", number, ".png"), paint(side(), side(), 1)))
		}
		return err
	}
}
