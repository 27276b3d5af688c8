package main

import (
	"bytes"
	"fmt"
	"image/color"
	"image/png"
	"math"
)

// score describes one result, or the sum of several.
type score struct {
	bytes int
	// squaredError is summed over that many channels, each from 0 to 1.
	squaredError, channels float64
}

func (s *score) add(other score) {
	s.bytes += other.bytes
	s.squaredError += other.squaredError
	s.channels += other.channels
}

func (s score) psnr() float64 {
	if s.squaredError == 0 {
		return math.Inf(1)
	}
	return 10 * math.Log10(s.channels/s.squaredError)
}

func scoreFile(input, result []byte) (score, error) {
	if len(result) > len(input) {
		result = input
	}
	before, err := png.Decode(bytes.NewReader(input))
	if err != nil {
		return score{}, err
	}
	after, err := png.Decode(bytes.NewReader(result))
	if err != nil {
		return score{}, err
	}
	if before.Bounds() != after.Bounds() {
		return score{}, fmt.Errorf("the size changed from %v to %v", before.Bounds().Max, after.Bounds().Max)
	}
	total := score{bytes: len(result)}
	for y := range before.Bounds().Dy() {
		for x := range before.Bounds().Dx() {
			total.add(scorePixel(premultiplied(before.At(x, y)), premultiplied(after.At(x, y))))
		}
	}
	return total, nil
}

func scorePixel(before, after [4]uint32) score {
	var result score
	if invisible := [4]uint32{}; before == invisible && after == invisible {
		return result
	}
	for channel := range before {
		difference := (float64(before[channel]) - float64(after[channel])) / math.MaxUint16
		result.squaredError += difference * difference
		result.channels++
	}
	return result
}

func premultiplied(pixel color.Color) [4]uint32 {
	red, green, blue, alpha := pixel.RGBA()
	return [4]uint32{red, green, blue, alpha}
}
