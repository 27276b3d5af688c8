// Package replay is the recorded match: its file format, and playing it back.
//
// A file is the magic "TWREPLAY", a little-endian uint16 format version, and
// blocks. A block is a byte for its kind, a uint32 length, that many bytes, and
// the CRC-32 (IEEE) of all three. The first block is the match.Header as JSON,
// and the last is the match.Summary as JSON. Those between hold the log of
// frames, ChunkSize bytes in each but the last.
package replay

import (
	"encoding/binary"
	"encoding/json"
	"hash/crc32"

	"github.com/tickwell/tickwell/match"
)

// FormatVersion is the version of the files that this package writes.
const FormatVersion = 1

// ChunkSize is how much of the log a room gathers before it lets go of it. It
// is a few seconds of play, and sets most of a relay room's memory.
const ChunkSize = 2048

const magic = "TWREPLAY"

const (
	blockHeader byte = iota + 1
	blockLog
	blockSummary
)

const (
	blockPrefix   = 1 + 4
	blockOverhead = blockPrefix + crc32.Size
)

// AppendStart appends the beginning of a file.
func AppendStart(buf []byte, header *match.Header) []byte {
	buf = binary.LittleEndian.AppendUint16(append(buf, magic...), FormatVersion)
	return appendJSON(buf, blockHeader, header)
}

// AppendChunk appends the next piece of the log.
func AppendChunk(buf, chunk []byte) []byte { return appendBlock(buf, blockLog, chunk) }

// AppendEnd appends the end of a file.
func AppendEnd(buf []byte, summary *match.Summary) []byte {
	return appendJSON(buf, blockSummary, summary)
}

// Locate returns where in a file the chunk that holds a log offset starts,
// counting from the end of what AppendStart wrote, and that chunk's own offset.
func Locate(offset uint64) (position int64, chunkOffset uint64) {
	chunk := offset / ChunkSize
	return int64(chunk) * (ChunkSize + blockOverhead), chunk * ChunkSize
}

// AppendLog appends the log from the whole, undamaged chunks at the start of
// blocks, and returns what follows them.
func AppendLog(buf, blocks []byte) (log, rest []byte) {
	for {
		chunk, after, ok := cutBlock(blocks, blockLog)
		if !ok {
			return buf, blocks
		}
		buf, blocks = append(buf, chunk...), after
	}
}

func appendJSON(buf []byte, kind byte, value any) []byte {
	// Headers and summaries hold nothing that can fail to marshal.
	text, _ := json.Marshal(value)
	return appendBlock(buf, kind, text)
}

func appendBlock(buf []byte, kind byte, payload []byte) []byte {
	start := len(buf)
	buf = append(binary.LittleEndian.AppendUint32(append(buf, kind), uint32(len(payload))), payload...)
	return binary.LittleEndian.AppendUint32(buf, crc32.ChecksumIEEE(buf[start:]))
}

func cutBlock(data []byte, kind byte) (payload, rest []byte, ok bool) {
	if len(data) < blockOverhead || data[0] != kind {
		return nil, nil, false
	}
	length := binary.LittleEndian.Uint32(data[1:])
	if uint64(length) > uint64(len(data)-blockOverhead) {
		return nil, nil, false
	}
	end := blockPrefix + int(length)
	if crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return nil, nil, false
	}
	return data[blockPrefix:end], data[end+crc32.Size:], true
}
