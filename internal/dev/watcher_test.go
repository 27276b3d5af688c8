package dev

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/tickwell/tickwell/internal/files"
)

func watchedGame(t *testing.T) (game string, watching *watcher, write func(name string) string) {
	t.Helper()
	game = filepath.Join(t.TempDir(), ".game")
	write = func(name string) string {
		path := filepath.Join(game, name)
		if err := files.WriteWhole(path, nil); err != nil {
			t.Fatal(err)
		}
		return path
	}
	watching, err := newWatcher(game)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = watching.Close() })
	return game, watching, write
}

func TestOnlyWhatABuildReadsMatters(t *testing.T) {
	_, watching, write := watchedGame(t)
	watching.embedded = []string{write("rules/names.txt")}
	for name, want := range map[string]bool{
		"rules/step.go": true, "go.mod": true, "content/tables/units.xlsx": true, "content/sprites/ui/built/a.png": true,
		"rules/names.txt": true, "rules/more.txt": true,
		"content/tables/~$units.xlsx": false, "content/tables/.~lock.units.xlsx#": false, "content/tables/E5F60718.TMP": false,
		"content/built/units.json": false, "content/built-server/units.json": false, "content/.built": false,
		"rules/.step.go.swp": false, "rules/step.go~": false, "rules/#step.go#": false, "rules/.#step.go": false,
		"rules/step_test.go": false, "dev.log": false, "server": false,
	} {
		if got := watching.matters(fsnotify.Event{Name: write(name), Op: fsnotify.Write}); got != want {
			t.Errorf("whether %s matters is %t", name, got)
		}
	}
}

func TestNewFoldersAreWatchedButNotOtherModules(t *testing.T) {
	game, watching, write := watchedGame(t)
	for _, name := range []string{"main.go", "third_party/tickwell/go.mod", "third_party/tickwell/sim/sim.go", ".git/HEAD", "content/built/a.json"} {
		write(name)
	}
	for _, name := range []string{"content/sprites/ui/a.png", "content/sprites/ui/b.png"} {
		if err := watching.follow(nil, nil); err != nil {
			t.Fatal(err)
		}
		write(name)
		select {
		case <-watching.changes:
		case <-time.After(time.Minute):
			t.Fatalf("%s was missed", name)
		}
	}
	var watched []string
	for _, folder := range watching.WatchList() {
		watched = append(watched, filepath.ToSlash(folder[len(game):]))
	}
	if slices.Sort(watched); !slices.Equal(watched, []string{"", "/content", "/content/sprites", "/content/sprites/ui", "/third_party"}) {
		t.Errorf("it watches %q", watched)
	}
	moved := filepath.Join(game, "content/sprites")
	if err := os.RemoveAll(moved); err != nil || !watching.matters(fsnotify.Event{Name: moved, Op: fsnotify.Rename}) {
		t.Errorf("a folder that has gone does not matter: %v", err)
	}
}
