//go:build !wasm

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tickwell/tickwell/internal/build"
)

// shortMatchSeconds leaves a busy machine time to drive both pages' tanks.
const shortMatchSeconds = 15

// gameFolder returns the game to build. Unless full matches are wanted, that is
// a copy with a short clock, in a module of its own as a user's game would be.
func gameFolder(t *testing.T) string {
	t.Helper()
	if fullMatches() {
		return "."
	}
	const module = "example.com/tanks"
	toolkit, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	folder := filepath.Join(t.TempDir(), "tanks")
	if err := os.CopyFS(filepath.Join(folder, "content"), os.DirFS("content")); err != nil {
		t.Fatal(err)
	}
	copyEdited := func(from, name string, edit func(text string) string) {
		text, err := os.ReadFile(filepath.Join(from, name))
		if err == nil {
			err = os.WriteFile(filepath.Join(folder, name), []byte(edit(string(text))), 0o644)
		}
		if err != nil {
			t.Fatal(err)
		}
	}

	// The copy has its own mains and content, and imports the real rules and view.
	ownContent := strings.NewReplacer(build.Toolkit+"/games/tanks/content", module+"/content").Replace
	copyEdited(".", "main.go", ownContent)
	copyEdited(".", "main_wasm.go", ownContent)
	copyEdited(".", "content/match.json", func(text string) string {
		return regexp.MustCompile(`"duration": *\d+`).ReplaceAllString(text, fmt.Sprint(`"duration": `, shortMatchSeconds))
	})
	copyEdited(toolkit, "go.sum", strings.Clone)
	copyEdited(toolkit, "go.mod", func(text string) string {
		return strings.Replace(text, "module "+build.Toolkit, "module "+module, 1) +
			fmt.Sprintf("\nrequire %s v0.0.0\nreplace %[1]s => %q\n", build.Toolkit, toolkit)
	})
	return folder
}
