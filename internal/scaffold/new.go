// Package scaffold starts a game as a Go module of its own, and looks after the copy
// of Tickwell inside it.
package scaffold

import (
	"bytes"
	"errors"
	"fmt"
	"go/format"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"github.com/tickwell/tickwell/internal/build"
	"github.com/tickwell/tickwell/internal/source"
)

// The template is a game like any other, which the toolkit's tests build and play.
const (
	templateName   = "sumo"
	templateFolder = "games/" + templateName + "/"
)

// Game describes what New has made.
type Game struct {
	Module string
	// Workspace is a go.work above the game, which the game's own now hides.
	Workspace string
}

// New writes a game into a folder that holds nothing but hidden files, such as .git.
// With no module path, it makes one from the folder's name.
func New(folder, modulePath string) (Game, error) {
	absolute, err := filepath.Abs(folder)
	if err != nil {
		return Game{}, err
	}
	name := gameName(filepath.Base(absolute))
	if modulePath == "" {
		modulePath = placeholderDomain + name
	}
	if err := checkModulePath(modulePath); err != nil {
		return Game{}, err
	}
	tree, err := template(modulePath, name)
	if err != nil {
		return Game{}, err
	}
	game := Game{Module: modulePath, Workspace: tree.LeaveWorkspace(absolute)}
	if err := checkFree(folder, tree); err != nil {
		return Game{}, err
	}
	goMod := new(modfile.File)
	if err := errors.Join(goMod.AddModuleStmt(modulePath), tree.Write(folder)); err != nil {
		return Game{}, err
	}
	return game, install(folder, goMod)
}

// placeholderDomain keeps a game named "log" or "all" from meaning something else to Go.
const placeholderDomain = "example.com/"

var notInNames = regexp.MustCompile(`[^a-z0-9]+`)

// gameName makes a folder's name fit for a module path, a ticket and a metric's label.
func gameName(folder string) string {
	const longest = 40
	name := notInNames.ReplaceAllString(strings.ToLower(folder), "-")
	name = strings.Trim(name[:min(len(name), longest)], "-")
	if checkModulePath(placeholderDomain+name) != nil {
		return "game"
	}
	return name
}

func checkModulePath(modulePath string) error {
	if err := module.CheckImportPath(modulePath); err != nil {
		return fmt.Errorf("--module: %w", err)
	}
	if _, _, ok := module.SplitPathVersion(modulePath); !ok || path.Base(modulePath) == "vendor" ||
		strings.HasPrefix(modulePath+"/", build.Toolkit+"/") {
		return fmt.Errorf("--module: Go or Tickwell gives %q a meaning of its own; choose a path such as example.com/studio/game", modulePath)
	}
	return nil
}

func template(modulePath, name string) (source.Tree, error) {
	games, err := source.Games()
	if err != nil {
		return nil, err
	}
	rename := strings.NewReplacer(build.Toolkit+"/"+templateFolder, modulePath+"/", templateName, name)
	tree := source.Tree{".gitattributes": append(games[".gitattributes"], "third_party/** linguist-vendored\n"...)}
	for file, data := range games {
		file, isTemplate := strings.CutPrefix(file, templateFolder)
		if !isTemplate {
			continue
		}
		switch path.Ext(file) {
		case ".go":
			// The imports now sort differently.
			if data, err = format.Source([]byte(rename.Replace(string(data)))); err != nil {
				return nil, fmt.Errorf("%s: %w", file, err)
			}
		case ".md":
			data = bytes.ReplaceAll(data, []byte(templateName), []byte(name))
		}
		tree[file] = data
	}
	return tree, nil
}

func checkFree(folder string, tree source.Tree) error {
	if info, err := os.Stat(folder); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file; name a new or an empty folder", folder)
	}
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") || tree[entry.Name()] != nil {
			return fmt.Errorf("%s already holds %s; name a new or an empty folder", folder, entry.Name())
		}
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
