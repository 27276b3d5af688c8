package scaffold

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickwell/tickwell/internal/source"
)

// restamp makes a game's copy look as if a tool with that source had written it.
func restamp(t *testing.T, copied, number string) {
	t.Helper()
	tree, err := source.Read(os.DirFS(copied), func(name string) bool { return name != stampFile })
	must(t, err)
	must(t, source.Tree{stampFile: []byte(number + " " + tree.Fingerprint())}.Write(copied))
}

func TestAToolAndAGameOfDifferentVersionsSayWhatToDo(t *testing.T) {
	t.Parallel()
	game := newGame(t, t.TempDir())
	copied := filepath.Join(game, CopyFolder)
	windowsLines := strings.ReplaceAll(read(t, copied, "sim/game.go"), "\n", "\r\n")
	must(t, source.Tree{"sim/game.go": []byte(windowsLines)}.Write(copied))
	must(t, CheckTool(t.Context(), game))

	must(t, source.Tree{"sim/game.go": []byte("package sim\n"), "sim/old.go": []byte("package sim\n")}.Write(copied))
	expectError(t, CheckTool(t.Context(), filepath.Join(game, "rules")), "game.go has been edited; use `go tool tickwell`")
	_, err := Upgrade(game, false)
	expectError(t, err, "edits would be lost")

	restamp(t, copied, "99.0.0")
	_, err = Upgrade(game, false)
	expectError(t, err, "newer than this tool's")

	restamp(t, copied, "0.0.9")
	expectError(t, CheckTool(t.Context(), game), "the game has Tickwell 0.0.9")
	goIn(t, game, "", "mod", "edit", "-require=github.com/zeebo/xxh3@v0.1.0", "-require=example.com/own@v1.2.3", "-replace=example.com/own=./own")
	must(t, source.Tree{"own/go.mod": []byte("module example.com/own\n"), CopyFolder + "/.DS_Store": nil}.Write(game))
	was, err := Upgrade(game, false)
	must(t, err)
	must(t, CheckTool(t.Context(), game))
	if _, err := os.Stat(filepath.Join(copied, "sim/old.go")); err == nil || was.Number != "0.0.9" {
		t.Errorf("the upgrade from %s left an old file", was)
	}
	if goMod := read(t, game, "go.mod"); strings.Contains(goMod, "xxh3 v0.1.0") || !strings.Contains(goMod, "example.com/own v1.2.3") {
		t.Errorf("go.mod should have the toolkit's versions and the game's own modules:\n%s", goMod)
	}
	goIn(t, game, "", "list", "-deps", "./...")

	// With no stamp it is a checkout, of which only the SDKs must match.
	must(t, os.Remove(filepath.Join(copied, stampFile)))
	must(t, source.Tree{"sim/game.go": nil}.Write(copied))
	must(t, CheckTool(t.Context(), game))
	must(t, source.Tree{"sdk/web/src/host.ts": nil}.Write(copied))
	expectError(t, CheckTool(t.Context(), game), "go install ./cmd/tickwell")
	_, err = Upgrade(game, false)
	expectError(t, err, "has no copy")
}
