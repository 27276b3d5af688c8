package journal

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// Lock makes a data folder if need be, and keeps other servers out of it until the
// lock is closed or the process ends, however it does.
func Lock(dir string) (io.Closer, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("the data folder: %w", err)
	}
	if err := checkFormat(dir); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(filepath.Join(dir, "lock"), os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, fmt.Errorf("the data folder: %w", err)
	}
	if err := tryLock(file); err != nil {
		_ = file.Close()
		return nil, fmt.Errorf("another server is using the data folder %s (%w); give each its own", dir, err)
	}
	return file, nil
}
