package content

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tickwell/tickwell/internal/files"
)

// listName is the file that names all that the last build wrote. A later build
// deletes those that it no longer makes, and never any other.
const listName = ".built"

func (r *run) publish() error {
	var made []string
	for path, each := range r.outputs {
		data, err := os.ReadFile(each.cached)
		if err == nil {
			err = r.update(path, data)
		}
		if err != nil {
			return err
		}
		made = append(made, filepath.ToSlash(path))
	}
	slices.Sort(made)
	before, _ := os.ReadFile(filepath.Join(r.Folder, listName))
	for line := range strings.Lines(string(before)) {
		path := strings.TrimRight(line, "\r\n")
		folder, _, _ := strings.Cut(path, "/")
		if _, kept := slices.BinarySearch(made, path); kept || !fs.ValidPath(path) || (folder != ClientFolder && folder != ServerFolder) {
			continue
		}
		if err := os.Remove(filepath.Join(r.Folder, path)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if len(made)+len(before) == 0 {
		return nil
	}
	return r.update(listName, []byte(strings.Join(made, "\n")+"\n"))
}

// update leaves a file alone if it is right, so that nothing is rebuilt for it.
func (r *run) update(path string, data []byte) error {
	path = filepath.Join(r.Folder, path)
	if present, err := os.ReadFile(path); err == nil && bytes.Equal(present, data) {
		return nil
	}
	return files.WriteWhole(path, data)
}
