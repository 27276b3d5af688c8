package quant

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tickwell/tickwell/content/internal/picture"
)

func paint(width, height int, colorAt func(x, y int) color.NRGBA) *image.NRGBA {
	painted := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			painted.SetNRGBA(x, y, colorAt(x, y))
		}
	}
	return painted
}

// ball is shaded and grainy, with an opaque middle, a soft edge and clear corners.
func ball() *image.NRGBA {
	random := rand.New(rand.NewPCG(1, 2))
	return paint(96, 96, func(x, y int) color.NRGBA {
		alpha := min(max(12*(46-math.Hypot(float64(x-48), float64(y-48))), 0), 255)
		return color.NRGBA{R: uint8(2 * x), G: uint8(2 * y), B: uint8(90 + random.IntN(8)), A: uint8(alpha)}
	})
}

func noise(side int) *image.NRGBA {
	painted := image.NewNRGBA(image.Rect(0, 0, side, side))
	_, _ = rand.NewChaCha8([32]byte{}).Read(painted.Pix)
	return painted
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func fileOf(source image.Image) []byte {
	var file bytes.Buffer
	if err := png.Encode(&file, source); err != nil {
		panic(err)
	}
	return file.Bytes()
}

func withChunk(file []byte, kind, content string) []byte {
	const headerEnd = 33
	return slices.Concat(file[:headerEnd], appendChunk(nil, kind, []byte(content)), file[headerEnd:])
}

func pixelsOf(result Result) *image.NRGBA { return must(picture.Decode(result.PNG)) }

// psnrOf shares no arithmetic with the package.
func psnrOf(before, after *image.NRGBA) float64 {
	var squaredError, channels float64
	for y := range before.Rect.Dy() {
		for x := range before.Rect.Dx() {
			was, is := before.RGBA64At(x, y), after.RGBA64At(x, y)
			if was.A == 0 && is.A == 0 {
				continue
			}
			for _, pair := range [][2]uint16{{was.R, is.R}, {was.G, is.G}, {was.B, is.B}, {was.A, is.A}} {
				squaredError += math.Pow((float64(pair[0])-float64(pair[1]))/math.MaxUint16, 2)
				channels++
			}
		}
	}
	return 10 * math.Log10(channels/squaredError)
}

func drawImage(t *rapid.T, maxColors int) *image.NRGBA {
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	colors := make([]color.NRGBA, rapid.IntRange(1, maxColors).Draw(t, "colours"))
	for index := range colors {
		alpha := []int{0, 1, 254, 255, random.IntN(256)}[random.IntN(5)]
		colors[index] = color.NRGBA{R: uint8(random.Uint32()), G: uint8(random.Uint32()), B: uint8(random.Uint32()), A: uint8(alpha)}
	}
	width, height := rapid.IntRange(1, 50).Draw(t, "width"), rapid.IntRange(1, 50).Draw(t, "height")
	return paint(width, height, func(int, int) color.NRGBA { return colors[random.IntN(len(colors))] })
}

func TestFewColoursAreStoredExactly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		source := drawImage(t, MaxColors)
		result := must(Encode(source, Options{Dither: rapid.Bool().Draw(t, "dither")}))
		if result.Outcome != Exact || !bytes.Equal(pixelsOf(result).Pix, source.Pix) {
			t.Fatalf("the pixels changed; outcome %q", result.Outcome)
		}
	})
}

func TestSmoothShadingIsFilteredAndExact(t *testing.T) {
	source := paint(200, 200, func(x, y int) color.NRGBA { return color.NRGBA{A: uint8(math.Hypot(float64(x), float64(y)) * 0.9)} })
	result := must(Encode(source, Options{}))
	if !bytes.Equal(pixelsOf(result).Pix, source.Pix) {
		t.Error("the pixels changed")
	}
	unfiltered := fileOf(must(png.Decode(bytes.NewReader(result.PNG))))
	if len(result.PNG) >= len(unfiltered) {
		t.Errorf("%d bytes, and %d with no filter", len(result.PNG), len(unfiltered))
	}
}

func TestHiddenColoursDoNotCostExactness(t *testing.T) {
	source := paint(255, 8, func(x, y int) color.NRGBA {
		if y == 0 {
			return color.NRGBA{R: uint8(x), A: 255}
		}
		return color.NRGBA{G: uint8(x), B: uint8(y)}
	})
	result := must(Encode(source, Options{}))
	if psnr := psnrOf(source, pixelsOf(result)); result.Outcome != Exact || !math.IsInf(psnr, 1) {
		t.Errorf("%s at %.1f dB", result.Outcome, psnr)
	}
}

func TestAnyPaletteKeepsItsLimitAndClearAndOpaquePixels(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		source := drawImage(t, 2000)
		options := Options{Colors: rapid.IntRange(2, MaxColors).Draw(t, "limit"), MinPSNR: -1, Dither: rapid.Bool().Draw(t, "dither")}
		result := must(Encode(source, options))
		if got := len(must(png.DecodeConfig(bytes.NewReader(result.PNG))).ColorModel.(color.Palette)); got > options.Colors {
			t.Fatalf("%d colours", got)
		}
		after := pixelsOf(result)
		for position := range len(source.Pix) / pixelBytes {
			if was, is := pixelAt(source.Pix, position), pixelAt(after.Pix, position); (was.clear() || was.opaque()) && is.alpha() != was.alpha() {
				t.Fatalf("pixel %d: alpha %d became %d", position, was.alpha(), is.alpha())
			}
		}
	})
}

func TestShrinkReportsTheQualityThatItGives(t *testing.T) {
	source := ball()
	file := fileOf(source)
	result := must(Shrink(file, Options{}))
	psnr := psnrOf(source, pixelsOf(result))
	if result.Outcome != Quantized || psnr < 36 || math.Abs(psnr-result.PSNR) > 0.01 || len(result.PNG) > len(file)/2 {
		t.Errorf("%s: %d -> %d bytes at %.2f dB, reported as %.2f", result.Outcome, len(file), len(result.PNG), psnr, result.PSNR)
	}
	if again := must(Shrink(file, Options{})); !bytes.Equal(again.PNG, result.PNG) {
		t.Error("a second run gave other bytes")
	}
	if twice := must(Shrink(result.PNG, Options{})); !bytes.Equal(pixelsOf(twice).Pix, pixelsOf(result).Pix) {
		t.Error("shrinking the result lost more")
	}
}

func TestMoreColoursThanTheHistogramHolds(t *testing.T) {
	source := paint(256, 256, func(x, y int) color.NRGBA { return color.NRGBA{R: uint8(x), G: uint8(y), A: 255} })
	// An even grid of 16 x 16 colours gives 37.9 dB.
	if psnr := psnrOf(source, pixelsOf(must(Encode(source, Options{})))); psnr < 37.5 {
		t.Errorf("%.2f dB", psnr)
	}
}

func TestDitherKeepsLocalAverages(t *testing.T) {
	const side = 128
	ramp := paint(side, side, func(x, _ int) color.NRGBA { return color.NRGBA{R: uint8(x), A: 255} })
	banding := func(dither bool) (sum float64) {
		after := pixelsOf(must(Encode(ramp, Options{Colors: 8, Dither: dither})))
		for x := range side {
			var column float64
			for y := range side {
				column += float64(after.NRGBAAt(x, y).R)
			}
			sum += math.Abs(column/side - float64(x))
		}
		return sum
	}
	if plain, dithered := banding(false), banding(true); dithered > plain/2 {
		t.Errorf("columns are off by %.0f when dithered and %.0f when not", dithered, plain)
	}
}

func TestFilesThatAreKept(t *testing.T) {
	deepGrey := &image.Gray16{Pix: noise(32).Pix, Stride: 64, Rect: image.Rect(0, 0, 32, 64)}
	for name, test := range map[string]struct {
		file    []byte
		options Options
		want    Outcome
	}{
		"noise":           {fileOf(noise(64)), Options{}, BelowFloor},
		"a high floor":    {fileOf(ball()), Options{MinPSNR: 60}, BelowFloor},
		"16-bit, no loss": {fileOf(deepGrey), Options{MinPSNR: math.Inf(1)}, BelowFloor},
		"tiny":            {fileOf(noise(4)), Options{}, NotSmaller},
		"animated":        {withChunk(fileOf(ball()), "acTL", "12345678"), Options{}, Animated},
		"grey profile":    {withChunk(fileOf(deepGrey), "iCCP", "profile"), Options{}, GreyProfile},
	} {
		if result := must(Shrink(test.file, test.options)); result.Outcome != test.want || !bytes.Equal(result.PNG, test.file) {
			t.Errorf("%s: %d -> %d bytes, %s", name, len(test.file), len(result.PNG), result.Outcome)
		}
	}
}

func TestEncodeBelowTheFloorKeepsFullColour(t *testing.T) {
	source := noise(64).SubImage(image.Rect(3, 5, 60, 61))
	result := must(Encode(source, Options{}))
	if result.Outcome != BelowFloor || !bytes.Equal(pixelsOf(result).Pix, picture.ToNRGBA(source).Pix) {
		t.Errorf("the pixels changed; outcome %q", result.Outcome)
	}
}

func TestOnlyChunksThatChangeTheLookAreCarried(t *testing.T) {
	file := withChunk(withChunk(fileOf(ball()), "gAMA", "1234"), "tEXt", "Author\x00Ada")
	result := must(Shrink(file, Options{}))
	if !bytes.Contains(result.PNG, []byte("gAMA1234")) || bytes.Contains(result.PNG, []byte("tEXt")) {
		t.Errorf("the file begins %q", result.PNG[:80])
	}
}

func TestEncodeRefusals(t *testing.T) {
	for want, test := range map[string]struct {
		source  image.Image
		options Options
	}{
		"2 to 256 colours, not 257": {ball(), Options{Colors: 257}},
		"not a number":              {ball(), Options{MinPSNR: math.NaN()}},
		"no pixels":                 {&image.NRGBA{}, Options{}},
		"over the limit":            {image.Rect(0, 0, 60000, 60000), Options{}},
	} {
		if _, err := Encode(test.source, test.options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
