package atlas_test

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/tickwell/tickwell/content/atlas"
)

func TestEverySpriteComesBackExactly(t *testing.T) {
	for _, options := range []atlas.Options{
		atlas.DefaultOptions(),
		{MaxSide: 64, Scales: []float64{1}},
		{MaxSide: 64, Padding: 3, Extrude: 2, Trim: true, PowerOfTwo: true, Scales: []float64{1}},
	} {
		pages := pack(t, mixedSprites(), options)
		for _, sprite := range mixedSprites() {
			page, frame := findFrame(t, pages, sprite.Name)
			expectSprite(t, page, frame, sprite.Image)
		}
	}
}

func TestSpritesThatAreEqualOnceTrimmedSharePixels(t *testing.T) {
	pages := pack(t, mixedSprites()[1:3], atlas.DefaultOptions())
	first, second := pages[0].Frames[0], pages[0].Frames[1]
	if first.Bounds != image.Rect(0, 0, 41, 30) || second.Bounds != first.Bounds || pages[0].Fill() != 1 {
		t.Errorf("got %+v and %+v, filling %v", first, second, pages[0].Fill())
	}
}

func TestExtrusionRepeatsEdgesAndCorners(t *testing.T) {
	options := atlas.DefaultOptions()
	options.Extrude = 2
	tile := square(3, 9)
	page := pack(t, []atlas.Sprite{{Name: "tile", Image: tile}}, options)[0].Image
	nearest := []int{0, 0, 0, 1, 2, 2, 2}
	for y, tileY := range nearest {
		for x, tileX := range nearest {
			if page.At(x, y) != tile.At(tileX, tileY) {
				t.Fatalf("%d,%d is %v, want %v", x, y, page.At(x, y), tile.At(tileX, tileY))
			}
		}
	}
}

func TestShrinkingTakesNoColourFromClearPixels(t *testing.T) {
	stripes := image.NewNRGBA(image.Rect(0, 0, 16, 16))
	for index := range 16 * 16 {
		stripes.SetNRGBA(index%16, index/16, []color.NRGBA{{R: 255, A: 255}, {G: 255}}[index%2])
	}
	options := atlas.DefaultOptions()
	options.Scales = []float64{0.5}
	page := pack(t, []atlas.Sprite{{Name: "stripes", Image: stripes}}, options)[0]
	middle := page.Image.NRGBAAt(4, 4)
	if page.Name != "art@0.5x" || page.Image.Rect.Dx() != 8 || middle.R != 255 || middle.G != 0 || middle.A != 128 {
		t.Errorf("%s is %v, with %v in the middle", page.Name, page.Image.Rect, middle)
	}
}

func TestPlistMeasuresOffsetsFromTheCentreWithYUp(t *testing.T) {
	const name = `<b>"Tom" & Jerry's</b>`
	sprite := atlas.Sprite{Name: name, Image: patterned(64, 48, image.Rect(4, 10, 45, 40), 2)}
	var text bytes.Buffer
	must(t, pack(t, []atlas.Sprite{sprite}, atlas.DefaultOptions())[0].WritePlist(&text))
	var plist struct {
		Keys      []string `xml:"dict>dict>key"`
		FrameKeys []string `xml:"dict>dict>dict>key"`
		Values    []string `xml:"dict>dict>dict>string"`
		Format    int      `xml:"dict>dict>integer"`
	}
	must(t, xml.Unmarshal(text.Bytes(), &plist))
	wantKeys := []string{"aliases", "spriteOffset", "spriteSize", "spriteSourceSize", "textureRect", "textureRotated"}
	wantValues := []string{"{-7.5,-1}", "{41,30}", "{64,48}", "{{0,0},{41,30}}"}
	if plist.Keys[0] != name || plist.Format != 3 || !slices.Equal(plist.FrameKeys, wantKeys) || !slices.Equal(plist.Values, wantValues) {
		t.Errorf("got %+v", plist)
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	for want, spoil := range map[string]func(*atlas.Options){
		"it can be 1 to 8192":  func(options *atlas.Options) { options.MaxSide = 60_000 },
		"not a power of two":   func(options *atlas.Options) { options.MaxSide, options.PowerOfTwo = 1000, true },
		"the padding is -1":    func(options *atlas.Options) { options.Padding = -1 },
		"the extrusion is 65":  func(options *atlas.Options) { options.Extrude = 65 },
		"no scale":             func(options *atlas.Options) { options.Scales = nil },
		"the scale NaN":        func(options *atlas.Options) { options.Scales = []float64{math.NaN()} },
		"0.5 is given twice":   func(options *atlas.Options) { options.Scales = []float64{0.5, 0.5} },
		"whole.png: it needs ": func(options *atlas.Options) { options.MaxSide, options.Extrude = 41, 1 },
	} {
		options := atlas.DefaultOptions()
		spoil(&options)
		_, err := atlas.Pack("art", mixedSprites(), options)
		expectError(t, err, want)
	}
}

func TestBadSpritesAreRefused(t *testing.T) {
	var pageEach []atlas.Sprite
	for shade := range uint8(65) {
		pageEach = append(pageEach, atlas.Sprite{Name: fmt.Sprint(shade), Image: square(5, shade)})
	}
	for want, sprites := range map[string][]atlas.Sprite{
		`already has a sprite named "0"`: {pageEach[0], pageEach[0]},
		"has no pixels":                  {{Name: "nothing"}},
		"must be UTF-8":                  {{Name: "caf\xe9", Image: square(1, 0)}},
		"over the limit of 10000":        make([]atlas.Sprite, 10_001),
		"over the limit of 64 pages":     pageEach,
	} {
		_, err := atlas.Pack("art", sprites, atlas.Options{MaxSide: 8, Scales: []float64{1}})
		expectError(t, err, want)
	}
}
