package quant_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"testing"

	"github.com/tickwell/tickwell/content/internal/picture"
	"github.com/tickwell/tickwell/content/quant"
	"github.com/tickwell/tickwell/internal/fuzztest"
)

// FuzzChunks shrinks a PNG whose chunks are a script's steps, with their right checksums.
func FuzzChunks(f *testing.F) {
	bounds := image.Rect(0, 0, 12, 12)
	grey, deep, indexed := image.NewGray(bounds), image.NewNRGBA64(bounds), image.NewPaletted(bounds, color.Palette{color.Transparent, color.White})
	for i := range deep.Pix {
		deep.Pix[i], grey.Pix[i/8], indexed.Pix[i/8] = byte(i*i/7), byte(i), byte(i/40%2)
	}
	var seeds [][]byte
	for _, source := range []image.Image{grey, deep, indexed} {
		var file bytes.Buffer
		_ = (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&file, source)
		var chunks [][]byte
		for rest := file.Bytes()[len(picture.Signature):]; len(rest) > 0; {
			end := 8 + binary.BigEndian.Uint32(rest)
			chunks, rest = append(chunks, rest[4:end]), rest[end+4:]
		}
		seeds = append(seeds, fuzztest.Script(chunks[0], []byte("gAMA\x00\x00\xb1\x8f"), fuzztest.Script(chunks[1:]...)))
	}
	fuzztest.Target{Seeds: seeds, Mutations: 30, Memory: 256 << 20, Check: func(t *testing.T, data []byte) {
		file := []byte(picture.Signature)
		for first, rest := range fuzztest.Steps(data, 255, 20) {
			chunk := fuzztest.Step(first, rest...)
			file = append(binary.BigEndian.AppendUint32(file, uint32(len(chunk)-4)), chunk...)
			file = binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(chunk))
		}
		if size, _ := picture.Measure(file); max(size.Width, size.Height) > 200 {
			return
		}
		result, err := quant.Shrink(file, quant.Options{Colors: 2 + len(data)%255, MinPSNR: -1})
		if err != nil {
			return
		}
		before, _ := picture.Decode(file)
		after, err := picture.Decode(result.PNG)
		if err != nil || len(result.PNG) > len(file) || after.Rect != before.Rect {
			t.Fatalf("%d bytes became %d, %s: %v", len(file), len(result.PNG), result.Outcome, err)
		}
		for at := 0; at < len(before.Pix) && result.Outcome != quant.Quantized; at += 4 {
			if was, is := before.Pix[at:at+4], after.Pix[at:at+4]; !bytes.Equal(was, is) && was[3]+is[3] != 0 {
				t.Fatalf("%v became %v in a file that is %s", was, is, result.Outcome)
			}
		}
	}}.Run(f)
}
