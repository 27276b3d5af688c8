package asset_test

import (
	"bytes"
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/json"
	"io/fs"
	"math"
	"math/big"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tickwell/tickwell/asset"
	"github.com/tickwell/tickwell/internal/fuzztest"
	"github.com/tickwell/tickwell/sim/fixed"
)

const goodPage = `{"frames":{"a.png":{"frame":{"x":1,"y":2,"w":3,"h":6},"rotated":true,"spriteSourceSize":{"x":1,"y":1,"w":3,"h":6},` +
	`"sourceSize":{"w":5,"h":8}}},"meta":{"image":"a.png","size":{"w":8,"h":8},"scale":"0.5","related_multi_packs":["b.json"]}}`

var fuzzKey = ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))

// FuzzAssets gives every reader of this package the same bytes.
func FuzzAssets(f *testing.F) {
	line := asset.File{Path: "maps/沙漠 2.json", Blob: asset.Blob{Size: 7, PlainSize: 90}}.String() + "\n"
	size := int64(len(line))
	manifest := asset.Manifest{Game: "tanks", Channel: "live", Version: 12, Attached: []byte(line)}
	manifest.List = asset.Blob{Hash: sha256.Sum256(manifest.Attached), Size: size, PlainSize: size}
	manifest.Sign(fuzzKey)
	signed := manifest.Encode()
	seeds := [][]byte{
		signed, signed[:len(signed)-len(line)], []byte(line), []byte(goodMap), []byte(goodPage), []byte("-12.0625e2"), []byte("a/com1.x"),
		[]byte(`[{"id":1,"speed":4.5},{"ID":2}]`),
	}
	fuzztest.Target{Seeds: seeds, Mutations: 2000, MemoryPerByte: 1 << 10, Check: func(t *testing.T, data []byte) {
		checkManifest(t, data, signed)
		checkLine(t, string(data))
		checkMap(t, data)
		checkPage(t, data)
		checkNumber(t, string(data))
		checkTable(t, data)
	}}.Run(f)
}

func checkManifest(t *testing.T, file, signed []byte) {
	manifest, err := asset.ParseManifest(file)
	if err != nil {
		return
	}
	written := manifest.Encode()
	if again, err := asset.ParseManifest(written); err != nil || !bytes.Equal(again.Encode(), written) {
		t.Errorf("%q cannot be read back: %v", written, err)
	}
	if manifest.SignedBy(fuzzKey.Public().(ed25519.PublicKey)) && !bytes.HasPrefix(signed, written) {
		t.Errorf("%q is trusted, and was never signed", written)
	}
	if attached := int64(len(manifest.Attached)); attached > 0 && attached != manifest.List.Size {
		t.Errorf("a list of %d bytes passes for one of %d", attached, manifest.List.Size)
	}
}

func checkLine(t *testing.T, line string) {
	if asset.CheckPath(line) == nil && (!fs.ValidPath(line) || !filepath.IsLocal(line) || strings.ContainsAny(line, "\\:\n")) {
		t.Errorf("the path %q passes", line)
	}
	file, err := asset.ParseFile(line)
	if err != nil {
		return
	}
	if again, err := asset.ParseFile(file.String()); err != nil || again != file || file.Blob.PlainSize > 1032*file.Blob.Size {
		t.Errorf("%v cannot be read back, or cannot be gzip: %v", file, err)
	}
}

func checkMap(t *testing.T, data []byte) {
	parsed, err := asset.ParseMap(data)
	if err != nil {
		return
	}
	columns, rows := parsed.Size()
	tiles := parsed.Tiles(parsed.Rows)
	for _, layer := range append(parsed.Layers, asset.Layer{Rows: parsed.Rows}) {
		if len(parsed.Tiles(layer.Rows)) != int(columns*rows) {
			t.Errorf("layer %q is not %d by %d", layer.Name, columns, rows)
		}
	}
	for _, object := range parsed.Objects {
		if tiles[object.Y*columns+object.X] == "" {
			t.Errorf("%v stands on nothing", object)
		}
		for name := range object.Properties {
			_, _ = object.Fixed(name)
		}
	}
	written, _ := json.Marshal(parsed)
	if _, err := asset.ParseMap(written); err != nil {
		t.Errorf("%s cannot be read back: %v", written, err)
	}
}

func checkPage(t *testing.T, data []byte) {
	page, err := asset.ParseAtlasPage(data)
	if err != nil {
		return
	}
	if scale := float64(page.Scale()); math.IsInf(scale, 0) || math.IsInf(float64(1/page.Scale()), 0) {
		t.Errorf("the scale is %v", scale)
	}
	fits := func(start, length, whole int) bool {
		return start >= 0 && length > 0 && float64(start)+float64(length) <= float64(whole)
	}
	for name, sprite := range page.Frames {
		frame, trimmed := sprite.Frame, sprite.Trimmed
		if sprite.Rotated {
			frame.Width, frame.Height = frame.Height, frame.Width
		}
		if !fits(frame.X, frame.Width, page.Meta.Size.Width) || !fits(frame.Y, frame.Height, page.Meta.Size.Height) ||
			!fits(trimmed.X, trimmed.Width, sprite.Size.Width) || !fits(trimmed.Y, trimmed.Height, sprite.Size.Height) {
			t.Errorf("%s passes with %+v", name, sprite)
		}
	}
}

func checkTable(t *testing.T, data []byte) {
	type row struct {
		ID    int32
		Speed fixed.Num
	}
	var want []row
	got, err := asset.ReadTable[row](fstest.MapFS{"t.json": {Data: data}}, "t")
	if err == nil && (json.Unmarshal(data, &want) != nil || !slices.Equal(got, want)) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// checkNumber holds the numbers of tables and maps to exact arithmetic.
func checkNumber(t *testing.T, text string) {
	got, err := fixed.Parse(text)
	// A long exponent is too much for package big.
	if at := strings.IndexAny(text, "eE"); err != nil || (at >= 0 && len(text)-at > 4) {
		return
	}
	exact, isNumber := new(big.Rat).SetString(text)
	if !isNumber {
		t.Fatalf("%q passes for %v", text, got)
	}
	if want, _ := new(big.Int).SetString(exact.Mul(exact, big.NewRat(int64(fixed.One), 1)).FloatString(0), 10); want.Cmp(big.NewInt(int64(got))) != 0 {
		t.Errorf("%q is %d steps, want %v", text, int64(got), want)
	}
}
