package picture

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func encode(t *testing.T, source image.Image) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := png.Encode(&file, source); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestDecodeKeepsColoursOfEveryKind(t *testing.T) {
	bounds := image.Rect(0, 0, 1, 1)
	faint := color.NRGBA{R: 201, G: 99, B: 7, A: 3}
	for name, test := range map[string]struct {
		source image.Image
		want   color.NRGBA
	}{
		"straight": {&image.NRGBA{Pix: []byte{201, 99, 7, 3}, Stride: 4, Rect: bounds}, faint},
		"16-bit":   {&image.NRGBA64{Pix: []byte{201, 201, 99, 99, 7, 7, 3, 3}, Stride: 8, Rect: bounds}, faint},
		"palette":  {image.NewPaletted(bounds, color.Palette{faint}), faint},
		"grey":     {&image.Gray{Pix: []byte{9}, Stride: 1, Rect: bounds}, color.NRGBA{R: 9, G: 9, B: 9, A: 255}},
	} {
		decoded, err := Decode(encode(t, test.source))
		if err != nil {
			t.Fatal(name, err)
		}
		if got := decoded.NRGBAAt(0, 0); got != test.want {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}

func TestDecodeNamesWhatIsWrong(t *testing.T) {
	small := encode(t, image.NewGray(image.Rect(0, 0, 4, 4)))
	const typeAt, widthAt, heightAt, checksumAt = 12, 16, 20, 29
	huge := slices.Clone(small)
	binary.BigEndian.PutUint32(huge[widthAt:], 60000)
	binary.BigEndian.PutUint32(huge[heightAt:], 60000)
	binary.BigEndian.PutUint32(huge[checksumAt:], crc32.ChecksumIEEE(huge[typeAt:checksumAt]))
	for want, data := range map[string][]byte{
		"60000 x 60000 is over the limit": huge,
		"not a PNG":                       []byte("GIF89a"),
		"ends early":                      small[:len(small)-5],
	} {
		if _, err := Decode(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestFind(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"art/b.PNG", "art/ui/a.png", "art/._b.png", "art/.git/c.png", "art/out/b.png", "notes/a.txt", "more/d.png"} {
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	got, err := Find([]string{"art", "more/d.png"}, "art/out")
	want := []File{{filepath.Join("art", "b.PNG"), "b.PNG"}, {filepath.Join("art", "ui", "a.png"), "ui/a.png"}, {"more/d.png", "d.png"}}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
	for _, input := range []string{"notes", "missing"} {
		if _, err := Find([]string{input}, ""); err == nil || !strings.Contains(err.Error(), input) {
			t.Errorf("%s: got %v, want an error that names it", input, err)
		}
	}
}
