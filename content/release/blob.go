package release

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"sync"

	"github.com/klauspost/compress/gzip"

	"github.com/tickwell/tickwell/asset"
)

// opener gives the same bytes each time, so that no file need be held in memory.
type opener func() (io.ReadCloser, error)

func openBytes(data []byte) opener {
	return func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }
}

var buffers = sync.Pool{New: func() any { return new([64 << 10]byte) }}

func (open opener) copyTo(to io.Writer) error {
	from, err := open()
	if err != nil {
		return err
	}
	// A file that says it is too large need not be read first.
	if file, isFile := from.(fs.File); isFile {
		if info, err := file.Stat(); err == nil && checkSize(info.Size()) != nil {
			return errors.Join(checkSize(info.Size()), from.Close())
		}
	}
	buffer := buffers.Get().(*[64 << 10]byte)
	defer buffers.Put(buffer)
	// The wrapping hides WriteTo, which would make a buffer of its own for every file.
	_, err = io.CopyBuffer(to, struct{ io.Reader }{from}, buffer[:])
	return errors.Join(err, from.Close())
}

func checkSize(size int64) error {
	if size > asset.MaxFileSize {
		return fmt.Errorf("it has %d bytes, and the limit is %d", size, asset.MaxFileSize)
	}
	return nil
}

// digest is the hash and the length of what is written to it.
type digest struct {
	hash hash.Hash
	size int64
}

func newDigest() *digest { return &digest{hash: sha256.New()} }

func (d *digest) Write(data []byte) (int, error) {
	d.size += int64(len(data))
	return d.hash.Write(data)
}

func (d *digest) sum() [sha256.Size]byte { return [sha256.Size]byte(d.hash.Sum(nil)) }

func (open opener) digest() (*digest, error) {
	made := newDigest()
	return made, open.copyTo(made)
}

// thoroughUpTo is the largest file that is worth gzip's slowest level.
const thoroughUpTo = 4 << 20

// compressors has a pool for each level, since a compressor is a megabyte to make.
var compressors [gzip.BestCompression + 1]sync.Pool

func (open opener) compressTo(to io.Writer, size int64) error {
	level := gzip.BestCompression
	if size > thoroughUpTo {
		level = 6
	}
	compressor, pooled := compressors[level].Get().(*gzip.Writer)
	if !pooled {
		compressor, _ = gzip.NewWriterLevel(nil, level) // Both levels are valid.
	}
	defer compressors[level].Put(compressor)
	compressor.Reset(to)
	return errors.Join(open.copyTo(compressor), compressor.Close())
}

// describe chooses how a file is to be stored.
func (open opener) describe(plain *digest) (asset.Blob, error) {
	if err := checkSize(plain.size); err != nil {
		return asset.Blob{}, err
	}
	stored := newDigest()
	err := open.compressTo(stored, plain.size)
	// Pictures and sounds gain too little to be worth a player's time in decompressing.
	if stored.size >= plain.size-plain.size/32 {
		stored = plain
	}
	return asset.Blob{Hash: stored.sum(), Size: stored.size, PlainSize: plain.size}, err
}

// store writes the blob that describe chose.
func (open opener) store(to io.Writer, blob asset.Blob) error {
	return writeChecked(to, blob, func(to io.Writer) error {
		if blob.Compressed() {
			return open.compressTo(to, blob.PlainSize)
		}
		return open.copyTo(to)
	})
}

var errChanged = errors.New("it changed while it was being read")

func writeChecked(to io.Writer, blob asset.Blob, write func(io.Writer) error) error {
	written := newDigest()
	if err := write(io.MultiWriter(to, written)); err != nil {
		return err
	}
	if written.sum() != blob.Hash {
		return errChanged
	}
	return nil
}

var decompressors = sync.Pool{New: func() any { return new(gzip.Reader) }}

// unpack writes the plain form of a stored blob, and fails if that was not the blob.
func (open opener) unpack(to io.Writer, blob asset.Blob) error {
	if !blob.Compressed() {
		return writeChecked(to, blob, open.copyTo)
	}
	stored, err := open()
	if err != nil {
		return err
	}
	defer stored.Close()
	decompressor := decompressors.Get().(*gzip.Reader)
	defer decompressors.Put(decompressor)
	return writeChecked(io.Discard, blob, func(check io.Writer) error {
		return opener(func() (io.ReadCloser, error) {
			return io.NopCloser(io.LimitReader(decompressor, blob.PlainSize+1)), decompressor.Reset(io.TeeReader(stored, check))
		}).copyTo(to)
	})
}

// packBytes is describe and store for what is in memory anyway.
func packBytes(data []byte) (blob asset.Blob, stored []byte, err error) {
	open := openBytes(data)
	plain, _ := open.digest() // Memory cannot fail to read.
	if blob, err = open.describe(plain); err != nil || !blob.Compressed() {
		return blob, data, err
	}
	var packed bytes.Buffer
	err = open.store(&packed, blob)
	return blob, packed.Bytes(), err
}

// newManifest returns an unsigned manifest with its list attached.
func newManifest(game, channel string, version int64, listed []asset.File) (*asset.Manifest, error) {
	var text []byte
	for _, file := range listed {
		text = fmt.Appendln(text, file)
	}
	if len(text) > asset.MaxListSize {
		return nil, fmt.Errorf("the list of %d files is over the limit of %d MiB", len(listed), asset.MaxListSize>>20)
	}
	blob, stored, err := packBytes(text)
	return &asset.Manifest{Game: game, Channel: channel, Version: version, List: blob, Attached: stored}, err
}
