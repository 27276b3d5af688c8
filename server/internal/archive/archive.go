// Package archive keeps the replays of ended matches, under a quota.
package archive

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tickwell/tickwell/internal/files"
)

// Extension ends a replay's file name, which starts with the match's id.
const Extension = ".twreplay"

// Entry is one replay.
type Entry struct {
	ID   string
	Size int64
	Time time.Time
}

// Archive is a folder of replays. It is safe for concurrent use.
type Archive struct {
	dir    string
	quota  int64
	needed func(matchID string) bool

	mutex sync.Mutex
	// order is the ids, oldest first, and used is their total size.
	order   []string
	entries map[string]Entry
	used    int64
}

// Open makes the folder if need be. Trim spares the replays that are still needed.
func Open(dir string, quota int64, needed func(matchID string) bool) (*Archive, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	listing, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var found []Entry
	for _, file := range listing {
		id, isReplay := strings.CutSuffix(file.Name(), Extension)
		if info, err := file.Info(); err == nil && isReplay {
			found = append(found, Entry{ID: id, Size: info.Size(), Time: info.ModTime()})
		} else if strings.HasPrefix(id, files.HiddenPrefix) {
			// A crash left it, and its match's record is still there to make it from.
			_ = os.Remove(filepath.Join(dir, id))
		}
	}
	slices.SortFunc(found, func(first, second Entry) int { return first.Time.Compare(second.Time) })
	archive := &Archive{dir: dir, quota: quota, needed: needed, entries: map[string]Entry{}}
	for _, entry := range found {
		archive.add(entry)
	}
	return archive, nil
}

// Path is where a match's replay is, or will be.
func (a *Archive) Path(matchID string) string { return filepath.Join(a.dir, matchID+Extension) }

// Put writes a replay, in place of any earlier one of that match.
func (a *Archive) Put(matchID string, file []byte) error {
	if err := files.WritePrivate(a.Path(matchID), file); err != nil {
		return err
	}
	a.add(Entry{ID: matchID, Size: int64(len(file)), Time: time.Now()})
	return nil
}

func (a *Archive) add(entry Entry) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	earlier, known := a.entries[entry.ID]
	if !known {
		a.order = append(a.order, entry.ID)
	}
	a.entries[entry.ID], a.used = entry, a.used+entry.Size-earlier.Size
}

// List returns the replays, newest first.
func (a *Archive) List() (entries []Entry) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	for _, id := range slices.Backward(a.order) {
		entries = append(entries, a.entries[id])
	}
	return entries
}

// Trim deletes the oldest replays until the quota is kept, but never the newest.
func (a *Archive) Trim() (err error) {
	for _, id := range a.evict() {
		if failure := os.Remove(a.Path(id)); !errors.Is(failure, fs.ErrNotExist) {
			err = errors.Join(err, failure)
		}
	}
	return err
}

func (a *Archive) evict() (evicted []string) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	var spared []string
	passed := 0
	for ; a.used > a.quota && passed < len(a.order)-1; passed++ {
		if id := a.order[passed]; a.needed(id) {
			spared = append(spared, id)
		} else {
			evicted, a.used = append(evicted, id), a.used-a.entries[id].Size
			delete(a.entries, id)
		}
	}
	a.order = a.order[len(evicted):]
	copy(a.order, spared)
	return evicted
}
