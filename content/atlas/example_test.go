package atlas_test

import (
	"fmt"
	"image"
	"image/draw"

	"github.com/tickwell/tickwell/content/atlas"
)

func Example() {
	tank := image.NewNRGBA(image.Rect(0, 0, 64, 64))
	draw.Draw(tank, image.Rect(12, 8, 52, 56), image.White, image.Point{}, draw.Src)

	options := atlas.DefaultOptions()
	options.Scales = []float64{1, 0.5}
	pages, err := atlas.Pack("units", []atlas.Sprite{{Name: "tank.png", Image: tank}}, options)
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, page := range pages {
		frame := page.Frames[0]
		fmt.Println(page.Name, frame.Name, frame.Bounds.Size(), "of", frame.SourceSize)
	}
	// Output:
	// units tank.png (40,48) of (64,64)
	// units@0.5x tank.png (22,26) of (32,32)
}
