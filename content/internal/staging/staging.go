// Package staging writes a tool's files beside their final places and moves them
// in at the end, so that a failed run leaves the earlier output whole.
package staging

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

const folderMode = 0o755

// Folder is a set of files on their way into one folder.
type Folder struct {
	path string
	// scratch is inside path, because a rename cannot cross file systems.
	scratch string
	names   []string
}

// New touches nothing until the first [Folder.Add]. The caller defers [Folder.Discard].
func New(path string) *Folder {
	return &Folder{path: path}
}

// Add stages the file that write produces, under a name with no slashes.
func (f *Folder) Add(name string, write func(io.Writer) error) error {
	if err := f.prepare(); err != nil {
		return fmt.Errorf("cannot write to the folder %s: %w", f.path, err)
	}
	file, err := os.Create(filepath.Join(f.scratch, name))
	if err != nil {
		return err
	}
	f.names = append(f.names, name)
	buffered := bufio.NewWriter(file)
	return errors.Join(write(buffered), buffered.Flush(), file.Close())
}

func (f *Folder) prepare() (err error) {
	if f.scratch != "" {
		return nil
	}
	if err := os.MkdirAll(f.path, folderMode); err != nil {
		return err
	}
	f.scratch, err = os.MkdirTemp(f.path, ".partial-")
	return err
}

// Commit moves the staged files into place.
func (f *Folder) Commit() error {
	for _, name := range f.names {
		if err := os.Rename(filepath.Join(f.scratch, name), filepath.Join(f.path, name)); err != nil {
			return err
		}
	}
	return nil
}

// Discard removes whatever was not committed.
func (f *Folder) Discard() {
	if f.scratch != "" {
		_ = os.RemoveAll(f.scratch)
	}
}
