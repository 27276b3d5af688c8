package quant

import (
	"bytes"
	"sync"

	"github.com/klauspost/compress/flate"

	"github.com/tickwell/tickwell/content/quant/internal/deflate"
)

// trialLevel is fast, and nearly always ranks two layouts of the rows as the best level would.
const trialLevel = 2

var trialCompressors = sync.Pool{New: func() any {
	writer, _ := flate.NewWriter(nil, trialLevel) // fails only for an unknown level
	return writer
}}

func trialSize(rows []byte) int {
	writer := trialCompressors.Get().(*flate.Writer)
	defer trialCompressors.Put(writer)
	var compressed bytes.Buffer // which takes every write
	writer.Reset(&compressed)
	_, _ = writer.Write(rows)
	_ = writer.Close()
	return compressed.Len()
}

// compressRows makes the content of IDAT. Flat art is smallest with no row
// filter and smooth shading with one, so it tries both.
func compressRows(indexed *indexedImage, depth int) []byte {
	rows, stride := packRows(indexed, depth)
	if depth == 8 {
		filtered := filterRows(rows, stride)
		if trialSize(filtered) < trialSize(rows) {
			rows = filtered
		}
	}
	return deflate.Compress(rows)
}

// packRows lays the indices out as PNG rows, each led by the byte for no filter.
func packRows(indexed *indexedImage, depth int) (rows []byte, stride int) {
	stride = 1 + (indexed.width*depth+7)/8
	rows = make([]byte, stride*indexed.height)
	for y := range indexed.height {
		row, indices := rows[y*stride+1:], indexed.indices[y*indexed.width:][:indexed.width]
		if depth == 8 {
			copy(row, indices)
			continue
		}
		for x, index := range indices {
			bit := x * depth
			row[bit/8] |= index << (8 - depth - bit%8)
		}
	}
	return rows, stride
}

// filterRows stores each byte as its difference from the Paeth prediction.
func filterRows(rows []byte, stride int) []byte {
	const paethFilter = 4
	filtered := make([]byte, len(rows))
	above := make([]byte, stride)
	for start := 0; start < len(rows); start += stride {
		row := rows[start:][:stride]
		filtered[start] = paethFilter
		// The filter byte is zero, as the pixel to the left of the first one must be.
		for x := 1; x < stride; x++ {
			filtered[start+x] = row[x] - paeth(row[x-1], above[x], above[x-1])
		}
		above = row
	}
	return filtered
}

func paeth(left, above, corner byte) byte {
	if above == corner {
		return left
	}
	estimate := int(left) + int(above) - int(corner)
	toLeft, toAbove, toCorner := gap(estimate, left), gap(estimate, above), gap(estimate, corner)
	switch {
	case toLeft <= toAbove && toLeft <= toCorner:
		return left
	case toAbove <= toCorner:
		return above
	default:
		return corner
	}
}

func gap(estimate int, value byte) int { return max(estimate-int(value), int(value)-estimate) }
