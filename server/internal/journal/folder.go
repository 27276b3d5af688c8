package journal

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/tickwell/tickwell/internal/files"
	"github.com/tickwell/tickwell/match/record"
)

// folderFormat is the version of a data folder's layout, and of its files that have none of their own.
const folderFormat = "1"

// checkFormat refuses a data folder of another format, and marks a new one.
func checkFormat(dir string) error {
	path := filepath.Join(dir, "format")
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		// A full disk does not stop a start, and the next one tries again.
		_ = files.WritePrivate(path, []byte(folderFormat+"\n"))
		return nil
	}
	// A power cut can leave the file empty.
	if found := strings.TrimSpace(string(text)); found != folderFormat && found != "" {
		return fmt.Errorf("the data folder %s has format %.8q and this program reads format %s; %w", dir, found, folderFormat, record.ErrFormat)
	}
	return err
}
