package asset

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Limits on a release.
const (
	// MaxFileSize keeps every size within 32 bits.
	MaxFileSize = 1<<31 - 1
	// MaxListSize has room for about half a million files.
	MaxListSize = 64 << 20
)

// maxCompression is the most that deflate can give. A claim of more would only take memory.
const maxCompression = 1032

// Blob is a file as a mirror stores it. If Size is below PlainSize it is gzip,
// with no optional header fields. Otherwise it is the file itself.
type Blob struct {
	// Hash is the SHA-256 of the stored bytes, so nothing unverified is ever decompressed.
	Hash            [sha256.Size]byte
	Size, PlainSize int64
}

// Compressed reports whether the stored bytes are gzip.
func (b Blob) Compressed() bool { return b.Size < b.PlainSize }

// Name is the hash in hexadecimal.
func (b Blob) Name() string { return hex.EncodeToString(b.Hash[:]) }

// MirrorPath is where a mirror keeps the blob.
func (b Blob) MirrorPath() string { return "files/" + b.Name() }

func (b Blob) String() string { return fmt.Sprintf("%s %d %d", b.Name(), b.Size, b.PlainSize) }

// File is a line of a release's list. The lines are sorted by path.
type File struct {
	Path string
	Blob Blob
}

// String is the file's line, without the newline that ends it.
func (f File) String() string { return f.Blob.String() + " " + f.Path }

// ParseFile reads a line of a list, and refuses a path that is not safe.
func ParseFile(line string) (File, error) {
	blob, path, err := parseBlob(strings.TrimSuffix(line, "\n"))
	if err == nil {
		err = CheckPath(path)
	}
	return File{Path: path, Blob: blob}, err
}

func parseBlob(text string) (blob Blob, rest string, err error) {
	hash, rest, _ := strings.Cut(text, " ")
	size, rest, _ := strings.Cut(rest, " ")
	plainSize, rest, _ := strings.Cut(rest, " ")
	decoded, hashErr := hex.DecodeString(hash)
	var sizeErr, plainErr error
	blob.Size, sizeErr = strconv.ParseInt(size, 10, 64)
	blob.PlainSize, plainErr = strconv.ParseInt(plainSize, 10, 64)
	if errors.Join(hashErr, sizeErr, plainErr) != nil || len(decoded) != sha256.Size ||
		blob.Size < 0 || blob.Size > blob.PlainSize || blob.PlainSize > min(MaxFileSize, maxCompression*blob.Size) {
		return Blob{}, "", errors.New("the list of files is damaged")
	}
	copy(blob.Hash[:], decoded)
	return blob, rest, nil
}
