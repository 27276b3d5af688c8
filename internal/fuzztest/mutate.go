package fuzztest

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

// These are what lengths and numbers go wrong with: in binary and as varints, and as text.
var (
	extremes = []string{
		"\x00", "\x7f", "\x80", "\xff", "\xff\xff", "\xff\xff\xff\x7f", "\xff\xff\xff\xff", "\xff\xff\xff\xff\x03",
		"\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01",
	}
	numbers = strings.Fields("-1 0 255 65536 1048577 2147483647 -2147483648 99999999999 9223372036854775807 -9223372036854775808 1e308 1e999 null")
	digits  = regexp.MustCompile(`\d+`)
)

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
		switch random.IntN(10) {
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
		case 7, 8:
			if found := digits.FindAllIndex(data, -1); found != nil {
				number := found[random.IntN(len(found))]
				data = slices.Replace(data, number[0], number[1], []byte(numbers[random.IntN(len(numbers))])...)
			}
		default:
			data = data[:end]
		}
	}
	return data
}
