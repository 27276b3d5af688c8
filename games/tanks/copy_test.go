//go:build !wasm

package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/tickwell/tickwell/content"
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
	setCell(t, filepath.Join(folder, "content/tables/match.xlsx"), "C2", shortMatchSeconds)
	copyEdited(toolkit, "go.sum", strings.Clone)
	copyEdited(toolkit, "go.mod", func(text string) string {
		return strings.Replace(text, "module "+build.Toolkit, "module "+module, 1) +
			fmt.Sprintf("\nrequire %s v0.0.0\nreplace %[1]s => %q\n", build.Toolkit, toolkit)
	})
	return folder
}

// setCell edits a workbook as a designer would.
func setCell(t *testing.T, path, cell string, value any) {
	t.Helper()
	workbook, err := excelize.OpenFile(path)
	if err == nil {
		err = errors.Join(workbook.SetCellValue(workbook.GetSheetName(0), cell, value), workbook.Save(), workbook.Close())
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestCommittedContentIsWhatTheWorkbooksGive(t *testing.T) {
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("content")); err != nil {
		t.Fatal(err)
	}
	if _, err := content.Build(t.Context(), content.Options{Folder: folder, Cache: t.TempDir()}); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"tanks.json", "match.json", "map.json"} {
		committed, _ := os.ReadFile(filepath.Join("content", content.ClientFolder, name))
		if fresh, err := os.ReadFile(filepath.Join(folder, content.ClientFolder, name)); err != nil || string(fresh) != string(committed) {
			t.Errorf("content/built/%s is out of date; run `go run ./cmd/tickwell demo` once and commit it (%v)", name, err)
		}
	}
}
