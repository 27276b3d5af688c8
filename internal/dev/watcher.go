package dev

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/fsnotify/fsnotify"

	"github.com/tickwell/tickwell/content"
	"github.com/tickwell/tickwell/server"
)

var (
	codeExtensions = []string{".go", ".s", ".c", ".h", ".mod", ".sum", ".work"}
	// scratchExtensions are of what editors and Office write on the way to a save.
	scratchExtensions = []string{".tmp", ".swp", ".swx", ".bak"}
)

// watcher hears of changes to all that is in a game's folder, and to the packages
// outside it that the game imports.
type watcher struct {
	*fsnotify.Watcher
	game, content string
	// changes holds a token from the first change until that is taken.
	changes chan struct{}

	mutex    sync.Mutex
	embedded []string
}

func newWatcher(game string) (*watcher, error) {
	inner, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("watching for changes: %w", err)
	}
	made := &watcher{Watcher: inner, game: game, content: filepath.Join(game, "content"), changes: make(chan struct{}, 1)}
	go made.listen()
	return made, nil
}

// follow watches the game's folders as they are now, and some more. Called before each
// build, it misses nothing: what a new folder got before then, that build reads.
func (w *watcher) follow(folders, embedded []string) error {
	w.mutex.Lock()
	w.embedded = embedded
	w.mutex.Unlock()
	for _, file := range embedded {
		folders = append(folders, filepath.Dir(file))
	}
	folders = append(folders, w.foldersIn(w.game)...)
	slices.Sort(folders)
	for _, folder := range slices.Compact(folders) {
		if w.ignores(folder) {
			continue
		}
		if err := w.Add(folder); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("changes in %s will be missed: %w", folder, err)
		}
	}
	return nil
}

// foldersIn follows the links that the content tools do: content, and those right in it.
func (w *watcher) foldersIn(folder string) []string {
	found := []string{folder}
	// A folder that cannot be read has nothing to build from.
	entries, _ := os.ReadDir(folder)
	if folder != w.game && slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == "go.mod" }) {
		// Of another module, only what the game imports counts.
		return nil
	}
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		linked := entry.Type() == fs.ModeSymlink && (path == w.content || folder == w.content)
		if (entry.IsDir() || linked) && !w.ignores(path) {
			found = append(found, w.foldersIn(path)...)
		}
	}
	return found
}

func (w *watcher) listen() {
	for {
		select {
		case event, open := <-w.Events:
			if !open {
				return
			}
			if w.matters(event) {
				w.nudge()
			}
		case <-w.Errors:
			// Events were lost.
			w.nudge()
		}
	}
}

func (w *watcher) nudge() {
	select {
	case w.changes <- struct{}{}:
	default:
	}
}

// matters passes over files that no build reads, or a log in the game's folder would
// start one with every line.
func (w *watcher) matters(event fsnotify.Event) bool {
	path := event.Name
	if event.Op == fsnotify.Chmod || w.ignores(path) {
		return false
	}
	info, err := os.Stat(path)
	if err == nil && info.IsDir() {
		return event.Has(fsnotify.Create)
	}
	extension := filepath.Ext(path)
	// What has gone and had no extension may have been a folder.
	if slices.Contains(codeExtensions, extension) || (err != nil && extension == "") || within(path, w.content) {
		return true
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return slices.ContainsFunc(w.embedded, func(file string) bool {
		return file == path || (filepath.Dir(file) == filepath.Dir(path) && filepath.Ext(file) == extension)
	})
}

// ignores is true of what a build writes, and of hidden, lock and scratch files.
func (w *watcher) ignores(path string) bool {
	name := filepath.Base(path)
	return path != w.game && (strings.IndexAny(name, ".~#") == 0 || strings.HasSuffix(name, "~") || strings.HasSuffix(name, "_test.go") ||
		slices.Contains(scratchExtensions, strings.ToLower(filepath.Ext(name))) || name == "node_modules" || name == server.DefaultDataDir ||
		within(path, filepath.Join(w.content, content.ClientFolder)) || within(path, filepath.Join(w.content, content.ServerFolder)))
}

func within(path, folder string) bool {
	return path == folder || strings.HasPrefix(path, folder+string(filepath.Separator))
}
