package table

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/tickwell/tickwell/internal/files"
)

// stage holds new files under hidden names in their final folders, so that publishing each is one rename.
type stage struct {
	lock    sync.Mutex
	files   []*os.File
	folders []string // those that did not exist before
}

func (s *stage) create(folder string) (*os.File, error) {
	s.lock.Lock()
	defer s.lock.Unlock()
	if _, err := os.Stat(folder); errors.Is(err, fs.ErrNotExist) {
		s.folders = append(s.folders, folder)
	}
	if err := os.MkdirAll(folder, files.FolderMode); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(filepath.Join(folder, ".table-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, files.FileMode)
	if err == nil {
		s.files = append(s.files, file)
	}
	return file, err
}

// write stages a whole file, and returns its hidden name.
func (s *stage) write(folder string, data []byte) (string, error) {
	file, err := s.create(folder)
	if err != nil {
		return "", err
	}
	_, err = file.Write(data)
	return file.Name(), errors.Join(err, file.Close())
}

// discard removes whatever was not published. Removing fails harmlessly for the rest, and for folders in use.
func (s *stage) discard() {
	for _, file := range s.files {
		file.Close()
		os.Remove(file.Name())
	}
	for _, folder := range s.folders {
		os.Remove(folder)
	}
}
