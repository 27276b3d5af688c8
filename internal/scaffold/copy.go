package scaffold

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/semver"

	"github.com/tickwell/tickwell/internal/build"
	"github.com/tickwell/tickwell/internal/source"
	"github.com/tickwell/tickwell/internal/version"
)

const (
	// CopyFolder is where a game keeps its copy of Tickwell.
	CopyFolder = "third_party/tickwell"
	// stampFile says what a copy was when it was written.
	stampFile = "VERSION"
)

// Stamp names the source of a tool or a copy.
type Stamp struct{ Number, Fingerprint string }

// OwnStamp returns this tool's.
func OwnStamp() Stamp { return Stamp{version.Number, source.Toolkit().Fingerprint()} }

func (s Stamp) String() string { return s.Number + " (source " + s.Fingerprint + ")" }

func readStamp(copied string) (stamp Stamp, err error) {
	text, err := os.ReadFile(filepath.Join(copied, stampFile))
	if err == nil {
		_, err = fmt.Sscan(string(text), &stamp.Number, &stamp.Fingerprint)
	}
	return stamp, err
}

// install writes the tool's source into a game, in place of any copy, and makes the module use it.
func install(game string, goMod *modfile.File) error {
	toolkit, stamp := source.Toolkit(), OwnStamp()
	moduleFiles, err := requireCopy(game, goMod, toolkit["go.sum"])
	if err != nil {
		return err
	}
	toolkit[stampFile] = fmt.Appendln(nil, stamp.Number, stamp.Fingerprint)
	// The old copy stays until the new one is whole.
	copied := filepath.Join(game, CopyFolder)
	fresh := filepath.Join(filepath.Dir(copied), ".tickwell-new")
	if err := errors.Join(os.RemoveAll(fresh), toolkit.Write(fresh)); err != nil {
		return err
	}
	if err := errors.Join(os.RemoveAll(copied), os.Rename(fresh, copied)); err != nil {
		return err
	}
	return moduleFiles.Write(game)
}

// Upgrade replaces the copy in a game's module with this tool's source, and returns what
// the copy was. Unless forced, it refuses to lose edits or to go back to an older release.
func Upgrade(game string, force bool) (was Stamp, err error) {
	copied := filepath.Join(game, CopyFolder)
	if was, err = readStamp(copied); err != nil && !force {
		return was, fmt.Errorf("%s has no copy of Tickwell in %s; name the folder of the game's go.mod, or add --force to give it one", game, CopyFolder)
	}
	if !force {
		if err := checkReplaceable(copied, was); err != nil {
			return was, err
		}
	}
	path := filepath.Join(game, "go.mod")
	text, err := os.ReadFile(path)
	if err != nil {
		return was, err
	}
	goMod, err := modfile.Parse(path, text, nil)
	if err != nil {
		return was, err
	}
	if goMod.Module == nil || goMod.Module.Mod.Path == build.Toolkit {
		return was, fmt.Errorf("%s is not a game's module", path)
	}
	return was, install(game, goMod)
}

func checkReplaceable(copied string, was Stamp) error {
	if semver.Compare("v"+was.Number, "v"+version.Number) > 0 {
		return fmt.Errorf("the game has Tickwell %s, which is newer than this tool's %s; install that tool, or add --force to go back", was.Number, version.Number)
	}
	// File managers and editors leave hidden files.
	present, err := source.Read(os.DirFS(copied), func(name string) bool { return name != stampFile && !strings.Contains("/"+name, "/.") })
	if err == nil && present.Fingerprint() != was.Fingerprint {
		return fmt.Errorf("%s has been edited, and those edits would be lost; commit them, and add --force", copied)
	}
	return err
}

// CheckTool returns an error if this tool cannot be trusted with a game. The page's
// script and the C# binding come from the tool, while the core that they call comes from
// the game's Tickwell.
func CheckTool(ctx context.Context, game string) error {
	toolkit, _ := build.ToolkitFolder(ctx, game)
	if toolkit == "" {
		// What is wrong with the folder is the command's to say.
		return nil
	}
	own := source.Toolkit()
	stamp, err := readStamp(toolkit)
	if err != nil {
		// It is a checkout, where Go code may be worked on under an installed tool.
		if file := own.FirstDifference(toolkit, "sdk/"); file != "" {
			return fmt.Errorf("this tool was built with another %s than the one in %s; run `go install ./cmd/tickwell` there", file, toolkit)
		}
		return nil
	}
	switch file := own.FirstDifference(toolkit, ""); {
	case file == "":
		return nil
	case stamp == OwnStamp():
		return fmt.Errorf("%s has been edited; use `go tool tickwell`, which is built from it", filepath.Join(toolkit, file))
	default:
		return fmt.Errorf("the game has Tickwell %s and this tool is %s; run `tickwell upgrade` to move the game to the tool's, "+
			"or use `go tool tickwell`, which is the game's own", stamp, OwnStamp())
	}
}
