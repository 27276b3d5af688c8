package stage

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"
)

// slowDevice decodes only when it is told to, and logs what is written.
type slowDevice struct {
	Headless
	finished bool
	failure  error
	open     int
	written  []string
}

type slowDecoding struct{ *slowDevice }

func (d *slowDevice) Decode([]byte, image.Point) Decoding {
	d.open++
	return slowDecoding{d}
}

func (d *slowDevice) WritePixels(_ Texture, area image.Rectangle, _ []byte) {
	d.written = append(d.written, "pixels "+area.String())
}

func (d slowDecoding) Poll() (bool, error) { return d.finished && d.failure == nil, d.failure }
func (d slowDecoding) Close()              { d.open-- }

func (d slowDecoding) Write(_ Texture, area image.Rectangle) {
	d.written = append(d.written, "picture "+area.String())
}

func blankPNG(width, height int) []byte {
	var encoded bytes.Buffer
	_ = png.Encode(&encoded, image.NewGray(image.Rect(0, 0, width, height)))
	return encoded.Bytes()
}

// atlasFiles has a sprite of 40x20 whose pixels are the 20x10 at 10,4: as "flat"
// at 50,60 on a page of 100x100, and as "turned" at 0,0 on a second page.
func atlasFiles() fstest.MapFS {
	files := fstest.MapFS{}
	for tier, scale := range map[string]float64{"high": 1, "low": 0.5} {
		area := func(x, y, width, height float64) string {
			return fmt.Sprintf(`{"x":%v,"y":%v,"w":%v,"h":%v}`, x*scale, y*scale, width*scale, height*scale)
		}
		page := func(name, frame, more string) *fstest.MapFile {
			return &fstest.MapFile{Data: fmt.Appendf(nil,
				`{"frames":{%q:{"frame":%s,"rotated":%v,"spriteSourceSize":%s,"sourceSize":%s}},
				"meta":{"image":"page.png","size":%s,"scale":"%v"%s}}`,
				name, frame, name == "turned", area(10, 4, 20, 10), area(0, 0, 40, 20), area(0, 0, 100, 100), scale, more)}
		}
		files[tier+"/art.json"] = page("flat", area(50, 60, 20, 10), `,"related_multi_packs":["art-2.json"]`)
		files[tier+"/art-2.json"] = page("turned", area(0, 0, 20, 10), "")
		files[tier+"/page.png"] = &fstest.MapFile{Data: blankPNG(int(100*scale), int(100*scale))}
	}
	return files
}

func loadAtlas(t *testing.T, atlas *Atlas, name string) {
	t.Helper()
	if err := atlas.Load(atlasFiles(), name); err != nil {
		t.Fatal(err)
	}
}

func drawAlone(screen *Stage, sprite Sprite) DrawList {
	screen.Begin(screenSize, 1)
	screen.Draw(sprite, Placement{Center: Point{20, 10}, Size: sprite.Size()})
	return screen.List()
}

func TestTrimmedAndRotatedSpritesLookAlikeInEveryTier(t *testing.T) {
	positions := []Point{{10, 4}, {30, 4}, {30, 14}, {10, 14}}
	for _, tier := range []string{"high", "low"} {
		screen := New(&Headless{})
		atlas := screen.NewAtlas()
		loadAtlas(t, atlas, tier+"/art.json")
		for name, sources := range map[string][]Point{
			"flat":   {{0.5, 0.6}, {0.7, 0.6}, {0.7, 0.7}, {0.5, 0.7}},
			"turned": {{0.1, 0}, {0.1, 0.2}, {0, 0.2}, {0, 0}},
		} {
			vertices := drawAlone(screen, atlas.Sprite(name)).Vertices
			for i := range positions {
				if !near(vertices[i].Position, positions[i]) || !near(vertices[i].Source, sources[i]) {
					t.Errorf("%s %s: corner %d is %v, want %v from %v", tier, name, i, vertices[i], positions[i], sources[i])
				}
			}
		}
	}
}

func TestSpritesKeepTheirPixelsUntilAnotherTierIsReady(t *testing.T) {
	device := &slowDevice{}
	screen := New(device)
	atlas := screen.NewAtlas()
	loadAtlas(t, atlas, "low/art.json")
	sprite := atlas.Sprite("flat")
	if len(drawAlone(screen, sprite).Batches) != 0 || atlas.Ready() {
		t.Fatal("a sprite was drawn before it was decoded")
	}
	texture := func() Texture { return drawAlone(screen, sprite).Batches[0].Texture }
	device.finished = true
	low := texture()

	device.finished = false
	loadAtlas(t, atlas, "high/art.json")
	if device.failure = errors.New("bad checksum"); texture() != low || !strings.Contains(atlas.Err().Error(), "page.png: bad checksum") {
		t.Errorf("a broken tier should change nothing and be named, but gave %v", atlas.Err())
	}
	device.failure = nil
	loadAtlas(t, atlas, "high/art.json")
	if texture() != low {
		t.Error("the sprite changed before the new tier was ready")
	}
	if device.finished = true; texture() == low || device.Textures != 3 || device.open != 0 {
		t.Errorf("after the swap there are %d textures and %d open pictures", device.Textures, device.open)
	}
	if atlas.Free(); len(drawAlone(screen, sprite).Batches) != 0 || device.Textures != 1 {
		t.Errorf("a freed atlas is still drawn, or leaves %d textures", device.Textures)
	}
}

func TestBrokenAtlasNamesTheCause(t *testing.T) {
	good := string(atlasFiles()["high/art.json"].Data)
	for want, change := range map[string][2]string{
		"JSON hash format":         {"high/art.json", `{"frames":[]}`},
		"flat: its frame is not":   {"high/art.json", strings.Replace(good, `"x":50`, `"x":90`, 1)},
		"flat: its spriteSource":   {"high/art.json", strings.Replace(good, `"w":40`, `"w":0`, 1)},
		"a scale from 1/65536":     {"high/art.json", strings.Replace(good, `"scale":"1"`, `"scale":0`, 1)},
		"gone.json":                {"high/art.json", strings.Replace(good, "art-2", "gone", 1)},
		"not a PNG":                {"high/page.png", "<html>"},
		"not the size in the JSON": {"high/page.png", string(blankPNG(3, 3))},
	} {
		files, device := atlasFiles(), &slowDevice{}
		files[change[0]].Data = []byte(change[1])
		if err := New(device).NewAtlas().Load(files, "high/art.json"); err == nil || !strings.Contains(err.Error(), want) || device.open != 0 {
			t.Errorf("got %v and %d open pictures, want %q", err, device.open, want)
		}
	}
	atlas := New(&Headless{}).NewAtlas()
	loadAtlas(t, atlas, "high/art.json")
	if atlas.Sprite("falt"); atlas.Err() == nil || !strings.Contains(atlas.Err().Error(), `"falt"`) {
		t.Errorf("a misspelt name gave %v", atlas.Err())
	}
}
