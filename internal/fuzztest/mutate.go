package fuzztest

import (
	"math/rand/v2"
	"slices"
)

// extremes are what lengths and numbers go wrong with: in binary, as varints and as text.
var extremes = []string{
	"\x00", "\x7f", "\x80", "\xff", "\xff\xff", "\xff\xff\xff\x7f", "\xff\xff\xff\xff", "\xff\xff\xff\xff\x03",
	"\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01", "-1", "0", "65536", "2147483647", "99999999999999999999", "1e999", "null",
}

// mutate returns a seed with a few changes.
func mutate(seed []byte, seeds [][]byte, random *rand.Rand) []byte {
	data := slices.Clone(seed)
	for range 1 + random.IntN(3) {
		if len(data) == 0 {
			break
		}
		at := random.IntN(len(data))
		end := min(len(data), at+1+random.IntN(8))
		extreme := []byte(extremes[random.IntN(len(extremes))])
		switch random.IntN(8) {
		case 0, 1:
			data[at] ^= 1 << random.IntN(8)
		case 2:
			data[at] = byte(random.Uint32())
		case 3:
			copy(data[at:], extreme)
		case 4:
			data = slices.Replace(data, at, at+1, extreme...)
		case 5:
			data = slices.Delete(data, at, end)
		case 6:
			other := seeds[random.IntN(len(seeds))]
			from := random.IntN(len(other) + 1)
			data = slices.Insert(data, at, other[from:min(len(other), from+1+random.IntN(32))]...)
		default:
			data = data[:end]
		}
	}
	return data
}
