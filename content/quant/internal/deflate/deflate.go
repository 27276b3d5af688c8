// Package deflate writes zlib streams (RFC 1950 and 1951) for the rows of
// palette images.
//
// General compressors take matches greedily and crawl through the long runs that
// sprites are made of. This one hashes a run by its length and picks matches by
// a shortest-path search, which is both smaller and faster on such data.
package deflate

import (
	"encoding/binary"
	"hash/adler32"
)

// zlibHeader says deflate with a 32 KiB window, at the best level.
const zlibHeader = "\x78\xda"

// Compress returns data as a zlib stream. Data must be under 2 GiB.
func Compress(data []byte) []byte {
	output := bitWriter{bytes: []byte(zlibHeader)}
	finder := newMatchFinder(data)
	var block graph
	for start, last := 0, false; !last; {
		start = block.build(finder, start)
		last = start == len(data)
		output.writeBlock(block.parse(), last)
	}
	return binary.BigEndian.AppendUint32(output.finish(), adler32.Checksum(data))
}
