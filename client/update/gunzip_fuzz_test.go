package update

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"io"
	"math/rand/v2"
	"testing"

	"github.com/tickwell/tickwell/internal/fuzztest"
)

// FuzzInflater holds our inflater to the standard library's.
func FuzzInflater(f *testing.F) {
	const trailerSize = 8
	var seeds [][]byte
	random := rand.New(rand.NewPCG(5, 6))
	for _, level := range []int{gzip.NoCompression, gzip.HuffmanOnly, gzip.BestSpeed, gzip.BestCompression} {
		for _, size := range []int{20, 900} {
			stored := gzipped(varied(random, size), level)
			seeds = append(seeds, stored[gzipHeaderSize:len(stored)-trailerSize])
		}
	}
	fuzztest.Target{Seeds: seeds, Mutations: 1000, Memory: 1 << 20, MemoryPerByte: 16 << 10, Check: func(t *testing.T, deflated []byte) {
		want, refusal := io.ReadAll(flate.NewReader(bytes.NewReader(deflated)))
		stored := append(append([]byte(gzipHeader+"\x00\x00\x00\x00\x00\x00"), deflated...), make([]byte, trailerSize)...)
		// It may take more than the library does, since a blob's hash is checked first.
		if got, err := gunzip(stored, len(want), func() {}); (refusal == nil && err != nil) || (err == nil && !bytes.Equal(got, want)) {
			t.Errorf("got %d bytes and %v, where the library has %d and %v", len(got), err, len(want), refusal)
		}
		if _, err := gunzip(stored, len(want)+1, func() {}); err == nil && refusal == nil {
			t.Error("a file that is a byte short passes")
		}
	}}.Run(f)
}
