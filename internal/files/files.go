// Package files writes what the build tools make.
package files

import (
	"os"
	"path/filepath"
)

// The user's umask narrows these.
const (
	FileMode   = 0o666
	FolderMode = 0o777
)

// WriteWhole makes the file's folder if need be. It never leaves half a file
// under the final name, which a later run would find and trust.
func WriteWhole(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), FolderMode); err != nil {
		return err
	}
	partial := path + ".partial"
	if err := os.WriteFile(partial, data, FileMode); err != nil {
		_ = os.Remove(partial)
		return err
	}
	return os.Rename(partial, path)
}
