package source

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"

	"golang.org/x/mod/modfile"

	"github.com/tickwell/tickwell"
)

// Module returns the toolkit's go.mod.
func Module() *modfile.File {
	// The tool was built from this file, so it is there and sound.
	text, _ := tickwell.Source.ReadFile("go.mod")
	module, _ := modfile.ParseLax("go.mod", text, nil)
	return module
}

// Unpack returns a folder in the user's cache that holds the toolkit and its games.
func Unpack() (string, error) {
	tree, err := Games()
	if err != nil {
		return "", err
	}
	maps.Copy(tree, Toolkit())
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("finding a folder for Tickwell's source: %w", err)
	}
	folder := filepath.Join(cache, "tickwell", "source-"+tree.Fingerprint())
	tree.LeaveWorkspace(folder)
	// Writing only what is missing mends a run that was cut short, or a cleaner's work,
	// and keeps the edits of someone who is trying things out.
	maps.DeleteFunc(tree, func(name string, _ []byte) bool {
		_, err := os.Stat(filepath.Join(folder, name))
		return err == nil
	})
	return folder, tree.Write(folder)
}
