package deflate

import (
	"cmp"
	"math/bits"
	"slices"
)

// maxCodeBits is the longest code that the format allows.
const maxCodeBits = 15

// code gives each symbol its bits, in the order in which they are written.
type code struct {
	lengths  []int
	patterns []int
}

// canonicalCode follows RFC 1951, section 3.2.2.
func canonicalCode(lengths []int) code {
	patterns := make([]int, len(lengths))
	var next uint16
	for length := 1; length <= maxCodeBits; length++ {
		for number := range lengths {
			if lengths[number] == length {
				patterns[number] = int(bits.Reverse16(next) >> (16 - length))
				next++
			}
		}
		next <<= 1
	}
	return code{lengths: lengths, patterns: patterns}
}

func (c code) size(counts []int) (bits int) {
	for number, count := range counts {
		bits += count * c.lengths[number]
	}
	return bits
}

// huffmanCode makes rare symbols seem commoner until no code is longer than limit.
func huffmanCode(counts []int, limit int) code {
	var used []int
	for number, count := range counts {
		if count > 0 {
			used = append(used, number)
		}
	}
	// Some decoders refuse a code with fewer than two symbols.
	for number := 0; len(used) < 2; number++ {
		if counts[number] == 0 {
			used = append(used, number)
		}
	}
	slices.SortStableFunc(used, func(left, right int) int { return cmp.Compare(counts[left], counts[right]) })
	lengths, weights := make([]int, len(counts)), make([]int, len(used))
	for floor := 1; ; floor *= 2 {
		for rank, number := range used {
			weights[rank] = max(counts[number], floor)
		}
		for rank, depth := range leafDepths(weights) {
			lengths[used[rank]] = depth
		}
		if slices.Max(lengths) <= limit {
			return canonicalCode(lengths)
		}
	}
}

// leafDepths builds a Huffman tree over rising weights. Branches are made in
// rising order too, so the lightest node is at the head of one of two queues.
func leafDepths(leaves []int) []int {
	weights := slices.Clone(leaves)
	parents := make([]int, 2*len(leaves)-1)
	nextLeaf, nextBranch := 0, len(leaves)
	for len(weights) < len(parents) {
		sum := 0
		for range 2 {
			lightest := &nextBranch
			if nextLeaf < len(leaves) && (nextBranch == len(weights) || weights[nextLeaf] <= weights[nextBranch]) {
				lightest = &nextLeaf
			}
			sum += weights[*lightest]
			parents[*lightest] = len(weights)
			*lightest++
		}
		weights = append(weights, sum)
	}
	depths := make([]int, len(parents))
	for child, parent := range slices.Backward(parents[:len(parents)-1]) {
		depths[child] = depths[parent] + 1
	}
	return depths[:len(leaves)]
}
