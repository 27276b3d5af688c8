package main

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAtlasMergesFoldersUnderOneName(t *testing.T) {
	input, output := t.TempDir(), t.TempDir()
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, image.NewGray(image.Rect(0, 0, 12, 6))); err != nil {
		t.Fatal(err)
	}
	for _, folder := range []string{"red", "blue"} {
		if err := os.Mkdir(filepath.Join(input, folder), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(input, folder, "tank.png"), encoded.Bytes(), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	var progress strings.Builder
	command := atlasCommand()
	command.SetErr(&progress)
	command.SetArgs([]string{input, "-o", output, "--name", "units", "--scale", "1,0.5"})
	if err := command.Execute(); err != nil {
		t.Fatal(err)
	}
	const want = "units.png: 12 x 6, 100.0% filled, sprites: 2\nunits@0.5x.png: 6 x 3, 100.0% filled, sprites: 2\n"
	if progress.String() != want {
		t.Errorf("printed %q", progress.String())
	}
	if _, err := os.Stat(filepath.Join(output, "units@0.5x.plist")); err != nil {
		t.Error(err)
	}
}

func TestAtlasSaysWhatIsMissing(t *testing.T) {
	expectEarlyRefusal(t, atlasCommand(), "name the folders", "-o", t.TempDir())
	expectEarlyRefusal(t, atlasCommand(), "-o DIR", t.TempDir())
	expectEarlyRefusal(t, atlasCommand(), "no .png files", t.TempDir(), "-o", t.TempDir())
}
