package files

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// MaxKeyMiB is far above any file of keys or secrets.
const MaxKeyMiB = 1

// Read returns a file's bytes, unless it has over so many mebibytes. Its errors are *fs.PathError.
func Read(path string, maxMiB int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	var data bytes.Buffer
	size, limit := info.Size(), maxMiB<<20
	if size <= limit {
		data.Grow(int(size) + bytes.MinRead)
		// A pipe or a device does not say its size.
		size, err = data.ReadFrom(io.LimitReader(file, limit+1))
	}
	if size > limit {
		return nil, &fs.PathError{Op: "read", Path: path, Err: fmt.Errorf("the file is over the limit of %d MiB", maxMiB)}
	}
	return data.Bytes(), err
}
