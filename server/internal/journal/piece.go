package journal

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/tickwell/tickwell/match/record"
	"github.com/tickwell/tickwell/match/wire"
)

// Piece is one entry of a record, with its place there. It is encoded as the
// record's name and the entry, each after its uvarint length, with the uvarint
// offset between them, and then the low half of the XXH3 of all that.
type Piece struct {
	Name []byte
	wire.Segment
}

// The entry's own checksum would not do: a torn write over an old piece can leave a
// new name and offset before a whole entry.
const pieceCheckSize = 4

func appendPiece(buf []byte, name string, offset int64, entry []byte) []byte {
	start := len(buf)
	buf = append(binary.AppendUvarint(buf, uint64(len(name))), name...)
	buf = append(binary.AppendUvarint(binary.AppendUvarint(buf, uint64(offset)), uint64(len(entry))), entry...)
	return binary.LittleEndian.AppendUint32(buf, uint32(xxh3.Hash(buf[start:])))
}

// CutPiece splits off the first piece. It returns a size of 0 if that is cut short
// or damaged.
func CutPiece(data []byte) (piece Piece, size int) {
	name, nameSize := wire.CutRecord(data)
	offset, offsetSize := binary.Uvarint(data[nameSize:])
	if nameSize == 0 || offsetSize <= 0 {
		return Piece{}, 0
	}
	entry, entrySize := wire.CutRecord(data[nameSize+offsetSize:])
	end := nameSize + offsetSize + entrySize
	if entrySize == 0 || len(data)-end < pieceCheckSize || binary.LittleEndian.Uint32(data[end:]) != uint32(xxh3.Hash(data[:end])) {
		return Piece{}, 0
	}
	return Piece{Name: name, Segment: wire.Segment{Offset: offset, Data: entry}}, end + pieceCheckSize
}

// Gathered holds pieces by their record's name.
type Gathered map[string][]wire.Segment

// Add takes the pieces at the start of data whose names are there already.
func (g Gathered) Add(data []byte) {
	for piece, size := CutPiece(data); size > 0; piece, size = CutPiece(data) {
		if known, wanted := g[string(piece.Name)]; wanted {
			piece.Data = slices.Clone(piece.Data)
			g[string(piece.Name)] = append(known, piece.Segment)
		}
		data = data[size:]
	}
}

// Extend cuts a record's torn tail, and adds the pieces that follow on with no gap.
// It also returns how much of data it kept.
func (g Gathered) Extend(name string, data []byte) (extended []byte, kept int) {
	kept = min(len(data), record.StartSize)
	for _, size := record.CutEntry(data[kept:]); size > 0; _, size = record.CutEntry(data[kept:]) {
		kept += size
	}
	extended = data[:kept]
	slices.SortFunc(g[name], func(first, second wire.Segment) int { return cmp.Compare(first.Offset, second.Offset) })
	for _, piece := range g[name] {
		if piece.Offset == uint64(len(extended)) {
			extended = append(extended, piece.Data...)
		}
	}
	return extended, kept
}
