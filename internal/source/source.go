// Package source unpacks the source that the tool carries. Tickwell's module is not
// published, so this is where a new game and the demo get it from.
package source

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tickwell/tickwell"
	"github.com/tickwell/tickwell/internal/files"
)

// Tree holds files by their paths, with slashes.
type Tree map[string][]byte

// Toolkit returns the toolkit as a game needs it, without tests.
func Toolkit() Tree {
	tree, _ := Read(tickwell.Source, isShipped) // Embedded files can always be read.
	return tree
}

// Games returns the files under games/, with their tests.
func Games() (Tree, error) {
	if tickwell.Games == nil {
		return nil, errors.New("this is a game's own copy of the tool, which holds no other game; use an installed tickwell")
	}
	return Read(tickwell.Games, func(name string) bool { return !isLitter(name) })
}

func isShipped(name string) bool {
	return !strings.HasSuffix(name, "_test.go") && !strings.Contains(name, "/testdata/") && !isLitter(name)
}

// isLitter recognises what tests, servers and Excel leave in a checkout.
func isLitter(name string) bool {
	return slices.Contains([]string{".test", ".pprof"}, path.Ext(name)) ||
		strings.Contains(name, "/tickwell-data/") || strings.Contains(name, "/~$")
}

// Read returns the files that keep accepts.
func Read(folder fs.FS, keep func(name string) bool) (Tree, error) {
	tree := Tree{}
	return tree, fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && keep(name) {
			tree[name], err = fs.ReadFile(folder, name)
		}
		return err
	})
}

// Names returns the paths in order.
func (t Tree) Names() []string { return slices.Sorted(maps.Keys(t)) }

// Fingerprint tells one tree from another.
func (t Tree) Fingerprint() string {
	hash := sha256.New()
	for _, name := range t.Names() {
		fmt.Fprintf(hash, "%s %x\n", name, sha256.Sum256(unixLines(t[name])))
	}
	return fmt.Sprintf("%.6x", hash.Sum(nil))
}

// FirstDifference names a file whose path has the prefix, and which a folder lacks or
// has otherwise. It is "" if there is none.
func (t Tree) FirstDifference(folder, prefix string) string {
	for _, name := range t.Names() {
		if strings.HasPrefix(name, prefix) {
			if there, err := os.ReadFile(filepath.Join(folder, name)); err != nil || !bytes.Equal(unixLines(there), unixLines(t[name])) {
				return name
			}
		}
	}
	return ""
}

// unixLines undoes what git may do on Windows.
func unixLines(data []byte) []byte { return bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")) }

// Write puts the files in a folder, each whole or not at all.
func (t Tree) Write(folder string) error {
	for name, data := range t {
		if err := files.WriteWhole(filepath.Join(folder, name), data); err != nil {
			return err
		}
	}
	return nil
}

// LeaveWorkspace gives the module in a folder a go.work of its own if there is one
// above it, under which the go command would refuse to build it. It returns that one's path.
func (t Tree) LeaveWorkspace(folder string) string {
	for parent := filepath.Dir(folder); parent != folder; folder, parent = parent, filepath.Dir(parent) {
		outer := filepath.Join(parent, "go.work")
		if _, err := os.Stat(outer); err == nil {
			t["go.work"] = []byte("go " + Module().Go.Version + "\n\nuse .\n")
			return outer
		}
	}
	return ""
}
