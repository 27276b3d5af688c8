//go:build !wasm

package browsertest

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/xuri/excelize/v2"
)

const toolkit = "github.com/tickwell/tickwell"

// CopyGame copies one of a checkout's games to a folder, as a module of its own that
// can be edited.
func CopyGame(t Runner, checkout, name, folder string) {
	t.Helper()
	module := "example.com/" + name
	err := os.CopyFS(folder, os.DirFS(filepath.Join(checkout, "games", name)))
	err = errors.Join(err, filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".go" {
			rewrite(t, path, path, strings.NewReplacer(toolkit+"/games/"+name, module).Replace)
		}
		return err
	}))
	if err != nil {
		t.Fatalf("copying the game %s: %v", name, err)
	}
	MakeModule(t, checkout, module, folder)
}

// MakeModule makes a folder a module that takes the toolkit from a checkout.
func MakeModule(t Runner, checkout, module, folder string) {
	t.Helper()
	checkout, err := filepath.Abs(checkout)
	if err != nil {
		t.Fatalf("%v", err)
	}
	rewrite(t, filepath.Join(checkout, "go.sum"), filepath.Join(folder, "go.sum"), strings.Clone)
	rewrite(t, filepath.Join(checkout, "go.mod"), filepath.Join(folder, "go.mod"), func(text string) string {
		return strings.Replace(text, "module "+toolkit, "module "+module, 1) + fmt.Sprintf("\nrequire %s v0.0.0\nreplace %[1]s => %q\n", toolkit, checkout)
	})
}

// Replace edits a file, which must hold the old text.
func Replace(t Runner, path, old, replacement string) {
	t.Helper()
	rewrite(t, path, path, func(text string) string {
		if !strings.Contains(text, old) {
			t.Fatalf("%s does not hold %q", path, old)
		}
		return strings.Replace(text, old, replacement, 1)
	})
}

func rewrite(t Runner, from, to string, edit func(string) string) {
	t.Helper()
	text, err := os.ReadFile(from)
	if err == nil {
		err = os.WriteFile(to, []byte(edit(string(text))), 0o644)
	}
	if err != nil {
		t.Fatalf("%v", err)
	}
}

// SetCell edits a workbook's first sheet, and saves it as Excel does: under a lock
// file, to a new file that then takes the old one's name.
func SetCell(t Runner, path, cell string, value any) {
	t.Helper()
	workbook, err := excelize.OpenFile(path)
	if err != nil {
		t.Fatalf("%v", err)
	}
	defer workbook.Close()
	err = workbook.SetCellValue(workbook.GetSheetName(0), cell, value)
	saved, writeErr := workbook.WriteToBuffer()
	if err = errors.Join(err, writeErr); err != nil {
		t.Fatalf("%v", err)
	}
	beside := func(name string) string { return filepath.Join(filepath.Dir(path), name) }
	lock, fresh, old := beside("~$"+filepath.Base(path)), beside("A1B2C3D4"), beside("E5F60718.tmp")
	if err := errors.Join(
		os.WriteFile(lock, []byte("designer"), 0o644), os.WriteFile(fresh, saved.Bytes(), 0o644),
		os.Rename(path, old), os.Rename(fresh, path), os.Remove(old),
	); err != nil {
		t.Fatalf("%v", err)
	}
}
