package main

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// enterPNGFolder makes a working folder that holds one grainy image under each name.
func enterPNGFolder(t *testing.T, names ...string) (original []byte) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	grain := image.NewNRGBA(image.Rect(0, 0, 64, 64))
	for y := range 64 {
		for x := range 64 {
			grain.SetNRGBA(x, y, color.NRGBA{R: uint8(x), G: uint8(y), B: uint8(random.IntN(16)), A: 200})
		}
	}
	var file bytes.Buffer
	if err := png.Encode(&file, grain); err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{}
	for _, name := range names {
		files[name] = &fstest.MapFile{Data: file.Bytes()}
	}
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", files); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func runPNG(arguments string) (report string, err error) {
	var output strings.Builder
	command := pngCommand()
	command.SilenceErrors, command.SilenceUsage = true, true
	command.SetErr(&output)
	command.SetArgs(strings.Fields(arguments))
	err = command.Execute()
	return output.String(), err
}

func readPNGFile(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestPNGMirrorsFoldersAndLeavesInputsAlone(t *testing.T) {
	original := enterPNGFolder(t, "art/a.png", "art/ui/a.png", "logo.png")
	// The second run must not read the output folder, although it is inside an input.
	for range 2 {
		report, err := runPNG("art logo.png ./logo.png -o art/small")
		if err != nil || !strings.Contains(report, "3 files") || !strings.Contains(report, "quantised at") {
			t.Fatalf("%v\n%s", err, report)
		}
	}
	for _, path := range []string{"art/small/a.png", "art/small/ui/a.png", "art/small/logo.png"} {
		if size := len(readPNGFile(t, path)); size >= len(original) {
			t.Errorf("%s: %d -> %d bytes", path, len(original), size)
		}
	}
	if !bytes.Equal(readPNGFile(t, "art/a.png"), original) {
		t.Error("an input changed")
	}
}

func TestPNGFlags(t *testing.T) {
	for arguments, shrinks := range map[string]bool{
		"a.png --overwrite":                         true,
		"a.png --overwrite -o .":                    true,
		"a.png --overwrite --min-psnr inf":          false,
		"a.png --overwrite --colors 2":              false,
		"a.png --overwrite --colors 2 --min-psnr 0": true,
	} {
		original := enterPNGFolder(t, "a.png")
		if report, err := runPNG(arguments); err != nil || (len(readPNGFile(t, "a.png")) < len(original)) != shrinks {
			t.Errorf("%s: %v\n%s", arguments, err, report)
		}
	}
}

func TestPNGRefusalsWriteNothing(t *testing.T) {
	original := enterPNGFolder(t, "art/a.png", "more/a.png", "nest/a.png", "nest/nest/a.png")
	for arguments, want := range map[string]string{
		"art":                     "-o DIR",
		"missing.png -o out":      "missing.png",
		"art -o art":              "--overwrite",
		"art/a.png -o ./art/":     "--overwrite",
		"art more -o out":         "would both become",
		"nest -o . --overwrite":   "another input",
		"more -o art/a.png":       "is a file",
		"art -o out --colors 300": "not 300",
	} {
		if _, err := runPNG(arguments); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", arguments, err, want)
		}
	}
	if _, err := os.Stat("out"); err == nil || !bytes.Equal(readPNGFile(t, "art/a.png"), original) {
		t.Error("a refused run wrote something")
	}
}

func TestPNGNamesEveryBadFileAndFinishesTheRest(t *testing.T) {
	original := enterPNGFolder(t, "good.png")
	const typeAt, widthAt, heightAt, checksumAt = 12, 16, 20, 29
	huge := slices.Clone(original)
	binary.BigEndian.PutUint32(huge[widthAt:], 60000)
	binary.BigEndian.PutUint32(huge[heightAt:], 60000)
	binary.BigEndian.PutUint32(huge[checksumAt:], crc32.ChecksumIEEE(huge[typeAt:checksumAt]))
	if err := os.CopyFS(".", fstest.MapFS{"huge.png": {Data: huge}, "cut.png": {Data: original[:100]}, "empty.png": {}}); err != nil {
		t.Fatal(err)
	}
	_, err := runPNG(". -o out")
	for _, want := range []string{"huge.png: 60000 x 60000 is over the limit", "cut.png: damaged PNG", "empty.png: not a PNG"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if len(readPNGFile(t, "out/good.png")) >= len(original) {
		t.Error("the good file was not shrunk")
	}
}
