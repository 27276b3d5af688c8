package quant

import (
	"encoding/binary"
	"hash/crc32"

	"github.com/tickwell/tickwell/content/internal/picture"
)

const (
	// A chunk is its length, its type, its content and a checksum.
	chunkTypeAt, chunkContentAt, chunkOverhead = 4, 8, 12
	// Places in the content of IHDR.
	bitDepthAt, colorTypeAt = 8, 9
	// Bits of the colour type.
	usesPalette, usesColor = 1, 2
)

// metadata is what a PNG file holds besides its pixels.
type metadata struct {
	// appearance is the whole chunks that change how the pixels are shown.
	appearance  []byte
	animated    bool
	greyProfile bool
	// deep is set for 16 bits a channel.
	deep bool
}

// readMetadata takes a file that has been decoded without error.
func readMetadata(file []byte) metadata {
	var found metadata
	var grey bool
	for rest := file[len(picture.Signature):]; len(rest) >= chunkOverhead; {
		size := min(uint64(binary.BigEndian.Uint32(rest))+chunkOverhead, uint64(len(rest)))
		chunk := rest[:size]
		rest = rest[size:]
		switch kind := string(chunk[chunkTypeAt:chunkContentAt]); kind {
		case "IHDR":
			found.deep = chunk[chunkContentAt+bitDepthAt] > 8
			grey = chunk[chunkContentAt+colorTypeAt]&usesColor == 0
		case "acTL":
			found.animated = true
		case "gAMA", "cHRM", "sRGB", "iCCP", "cICP", "eXIf":
			found.appearance = append(found.appearance, chunk...)
			found.greyProfile = found.greyProfile || grey && kind == "iCCP"
		case "IEND":
			return found
		}
	}
	return found
}

func appendChunk(file []byte, kind string, content []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(content)))
	start := len(file)
	file = append(append(file, kind...), content...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}

// writePNG stands in for image/png, which neither filters the rows of an image
// with a palette nor takes other chunks or another compressor.
func writePNG(indexed *indexedImage, appearance []byte) []byte {
	indexed.sortPalette()
	depth := 1
	for 1<<depth < len(indexed.colors) {
		depth *= 2
	}
	header := binary.BigEndian.AppendUint32(nil, uint32(indexed.width))
	header = binary.BigEndian.AppendUint32(header, uint32(indexed.height))
	const deflate, rowFilters, notInterlaced = 0, 0, 0
	header = append(header, byte(depth), usesPalette|usesColor, deflate, rowFilters, notInterlaced)

	var palette, alphas []byte
	for _, color := range indexed.colors {
		palette = append(palette, color.red(), color.green(), color.blue())
		if !color.opaque() {
			alphas = append(alphas, color.alpha())
		}
	}
	file := appendChunk([]byte(picture.Signature), "IHDR", header)
	file = append(file, appearance...)
	file = appendChunk(file, "PLTE", palette)
	if len(alphas) > 0 {
		file = appendChunk(file, "tRNS", alphas)
	}
	file = appendChunk(file, "IDAT", compressRows(indexed, depth))
	return appendChunk(file, "IEND", nil)
}
