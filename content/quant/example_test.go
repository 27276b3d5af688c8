package quant_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"log"

	"github.com/tickwell/tickwell/content/quant"
)

func Example() {
	// A flame that fades out: 16,384 colours, nearly all with partial alpha.
	flame := image.NewNRGBA(image.Rect(0, 0, 128, 128))
	for y := range 128 {
		for x := range 128 {
			flame.SetNRGBA(x, y, color.NRGBA{R: 255, G: uint8(2 * x), A: uint8(255 - y)})
		}
	}
	result, err := quant.Encode(flame, quant.Options{MinPSNR: 35})
	if err != nil {
		log.Fatal(err)
	}
	header, err := png.DecodeConfig(bytes.NewReader(result.PNG))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Outcome, "to", len(header.ColorModel.(color.Palette)), "colours")
	// Output: quantised to 256 colours
}
