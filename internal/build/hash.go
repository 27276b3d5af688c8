package build

import (
	"crypto/sha256"
	"encoding/hex"
)

// shortHashBytes is enough to tell builds apart, and makes 16 hex digits.
const shortHashBytes = 8

func shortHash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:shortHashBytes])
}
