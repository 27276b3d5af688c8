package files

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestReadTakesAFileUpToItsLimit(t *testing.T) {
	path := filepath.Join(t.TempDir(), "big")
	for _, size := range []int{1 << 20, 1<<20 + 1} {
		if err := os.WriteFile(path, make([]byte, size), FileMode); err != nil {
			t.Fatal(err)
		}
		data, err := Read(path, 1)
		if refused := err != nil && strings.HasSuffix(err.Error(), "big: the file is over the limit of 1 MiB"); refused == (len(data) == size) || refused != (size > 1<<20) {
			t.Errorf("%d bytes give %d and %v", size, len(data), err)
		}
	}
}
