package build

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
)

const (
	folderMode = 0o755
	fileMode   = 0o644
	// shortHashBytes is enough to tell builds apart, and makes 16 hex digits.
	shortHashBytes = 8
)

func shortHash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:shortHashBytes])
}

// writeWhole never leaves half a file under the final name, which an
// interrupted build would otherwise find in its cache and trust.
func writeWhole(path string, data []byte) error {
	partial := path + ".partial"
	if err := os.WriteFile(partial, data, fileMode); err != nil {
		return err
	}
	return os.Rename(partial, path)
}
