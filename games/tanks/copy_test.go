//go:build !wasm

package main

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickwell/tickwell/content"
	"github.com/tickwell/tickwell/internal/browsertest"
	"github.com/tickwell/tickwell/internal/build"
)

// shortMatchSeconds leaves a busy machine time to drive both pages' tanks.
const shortMatchSeconds = 15

// gameFolder returns a copy of the game with a short clock, in a module of its own
// as a user's game would be.
func gameFolder(t *testing.T) string {
	t.Helper()
	const module = "example.com/tanks"
	folder := filepath.Join(t.TempDir(), "tanks")
	if err := os.CopyFS(filepath.Join(folder, "content"), os.DirFS("content")); err != nil {
		t.Fatal(err)
	}
	// The copy has its own mains and content, and imports the real rules and view.
	for _, name := range []string{"main.go", "main_wasm.go"} {
		text, err := os.ReadFile(name)
		if err == nil {
			own := strings.ReplaceAll(string(text), build.Toolkit+"/games/tanks/content", module+"/content")
			err = os.WriteFile(filepath.Join(folder, name), []byte(own), 0o644)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	browsertest.SetCell(t, filepath.Join(folder, "content/tables/match.xlsx"), "C2", shortMatchSeconds)
	browsertest.MakeModule(t, "../..", module, folder)
	return folder
}

func TestCommittedContentIsWhatTheWorkbooksGive(t *testing.T) {
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("content")); err != nil {
		t.Fatal(err)
	}
	if _, err := content.Build(t.Context(), content.Options{Folder: folder, Cache: t.TempDir()}); err != nil {
		t.Fatal(err)
	}
	committed, fresh := readFolder(t, filepath.Join("content", content.ClientFolder)), readFolder(t, filepath.Join(folder, content.ClientFolder))
	for name, file := range fresh {
		// How a picture is quantised may depend on the processor's rounding.
		if old, found := committed[name]; !found || old != file && path.Ext(name) != ".png" {
			t.Errorf("content/built/%s is out of date; run `go run ./cmd/tickwell demo` once and commit it", name)
		}
	}
}

func TestArtAndSoundAreSmall(t *testing.T) {
	const budget = 190_000
	total := 0
	for name, file := range readFolder(t, filepath.Join("content", content.ClientFolder)) {
		if strings.HasPrefix(name, "sounds/") || strings.HasPrefix(name, "atlases/high/") && path.Ext(name) == ".png" {
			total += len(file)
		}
	}
	if t.Logf("the high tier's pictures and sounds take %d bytes", total); total == 0 || total > budget {
		t.Errorf("they should take at most %d", budget)
	}
}

func readFolder(t *testing.T, folder string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		file, err := os.ReadFile(filepath.Join(folder, name))
		files[name] = string(file)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}
