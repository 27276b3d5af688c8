// Package staging writes a tool's files beside their final places and moves them
// in at the end, so that a failed run leaves the earlier output whole.
package staging

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/tickwell/tickwell/internal/files"
)

// Stage is a set of files on their way in. Its zero value is ready, and its user
// defers [Stage.Discard]. Only Create may be called from several goroutines.
type Stage struct {
	lock  sync.Mutex
	files []*os.File
	// folders are those that did not exist before.
	folders  []string
	moves    []move
	removals []string
}

type move struct{ staged, final string }

// Create opens a file with a hidden name, for a later [Stage.Move] within the folder.
func (s *Stage) Create(folder string) (*os.File, error) {
	s.lock.Lock()
	defer s.lock.Unlock()
	if _, err := os.Stat(folder); errors.Is(err, fs.ErrNotExist) {
		s.folders = append(s.folders, folder)
	}
	file, err := files.CreateHidden(folder)
	if err != nil {
		return nil, fmt.Errorf("cannot write to the folder %s: %w", folder, err)
	}
	s.files = append(s.files, file)
	return file, nil
}

// Move has Commit give a created file its final path.
func (s *Stage) Move(staged, final string) { s.moves = append(s.moves, move{staged, final}) }

// Add stages the file that write produces.
func (s *Stage) Add(path string, write func(io.Writer) error) error {
	file, err := s.Create(filepath.Dir(path))
	if err != nil {
		return err
	}
	s.Move(file.Name(), path)
	return files.Fill(file, write)
}

// Commit moves the staged files into place.
func (s *Stage) Commit() error {
	for _, step := range s.moves {
		if info, err := os.Stat(step.final); err == nil && info.IsDir() {
			return fmt.Errorf("%s is a folder, where a file must go", step.final)
		}
	}
	// These go first, since a name that differs from a new one only in case may be the same file.
	for _, path := range s.removals {
		if err := os.Remove(path); err != nil {
			return err
		}
	}
	for _, step := range s.moves {
		if err := os.Rename(step.staged, step.final); err != nil {
			return err
		}
	}
	s.folders = nil
	return nil
}

// Discard removes whatever was not committed. Removing fails harmlessly for the rest, and for folders in use.
func (s *Stage) Discard() {
	for _, file := range s.files {
		_ = file.Close()
		_ = os.Remove(file.Name())
	}
	for _, folder := range s.folders {
		_ = os.Remove(folder)
	}
}

// Absolute returns the path as it is when there is no working folder to resolve it against.
func Absolute(path string) string {
	if resolved, err := filepath.Abs(path); err == nil {
		return resolved
	}
	return path
}
