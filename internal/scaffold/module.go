package scaffold

import (
	"errors"
	goversion "go/version"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"

	"github.com/tickwell/tickwell/internal/build"
	"github.com/tickwell/tickwell/internal/source"
	"github.com/tickwell/tickwell/internal/version"
)

// requireCopy returns a game's go.mod and go.sum with all that its copy of the toolkit
// needs, so that it builds with no `go mod tidy`. That would only drop what the toolkit's tests use.
func requireCopy(game string, goMod *modfile.File, toolkitSums []byte) (source.Tree, error) {
	toolkit := source.Module()
	if goMod.Go == nil || goversion.Compare("go"+goMod.Go.Version, "go"+toolkit.Go.Version) < 0 {
		if err := goMod.AddGoStmt(toolkit.Go.Version); err != nil {
			return nil, err
		}
	}
	required := []*modfile.Require{{Mod: module.Version{Path: build.Toolkit, Version: "v" + version.Number}}}
	for _, own := range goMod.Require {
		if own.Mod.Path != build.Toolkit {
			required = append(required, &modfile.Require{Mod: own.Mod, Indirect: own.Indirect})
		}
	}
	for _, needed := range toolkit.Require {
		index := slices.IndexFunc(required, func(own *modfile.Require) bool { return own.Mod.Path == needed.Mod.Path })
		if index < 0 {
			required = append(required, &modfile.Require{Mod: needed.Mod, Indirect: true})
		} else if semver.Compare(required[index].Mod.Version, needed.Mod.Version) < 0 {
			required[index].Mod = needed.Mod
		}
	}
	goMod.SetRequireSeparateIndirect(required)
	if err := errors.Join(goMod.AddReplace(build.Toolkit, "", "./"+CopyFolder, ""), goMod.AddTool(build.Toolkit+"/cmd/tickwell")); err != nil {
		return nil, err
	}
	goMod.Cleanup()

	ownSums, err := os.ReadFile(filepath.Join(game, "go.sum"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	sums := strings.FieldsFunc(string(ownSums)+"\n"+string(toolkitSums), func(letter rune) bool { return letter == '\n' || letter == '\r' })
	slices.Sort(sums)
	return source.Tree{"go.mod": modfile.Format(goMod.Syntax), "go.sum": []byte(strings.Join(slices.Compact(sums), "\n") + "\n")}, nil
}
