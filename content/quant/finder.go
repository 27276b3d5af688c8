package quant

import (
	"cmp"
	"math"
	"slices"
)

// finder looks up the nearest colour of a palette. The colours are sorted along
// their principal axis, and a search stops where the gap along that axis alone
// is too wide (Friedman, Baskett and Shustek 1975).
type finder struct {
	axis    point
	entries []finderEntry
	// places gives each palette index its place among the entries.
	places [MaxColors]uint8
}

type finderEntry struct {
	color  point
	along  float64
	index  uint8
	opaque bool
}

func newFinder(colors []pixel) *finder {
	samples := make([]sample, len(colors))
	for index, color := range colors {
		samples[index] = sample{color: color.point(), weight: 1}
	}
	search := &finder{axis: principalAxis(samples), entries: make([]finderEntry, len(colors))}
	for index, color := range colors {
		at := samples[index].color
		search.entries[index] = finderEntry{color: at, along: at.dot(search.axis), index: uint8(index), opaque: color.opaque()}
	}
	slices.SortFunc(search.entries, func(left, right finderEntry) int { return cmp.Compare(left.along, right.along) })
	for place, entry := range search.entries {
		search.places[entry.index] = uint8(place)
	}
	return search
}

// nearest returns a palette index and its squared distance from target. Any
// guess gives the right answer, and a close one gives it sooner.
func (f *finder) nearest(target point, opaqueOnly bool, guess uint8) (uint8, float64) {
	along := target.dot(f.axis)
	best, bestDistance := guess, math.Inf(1)
	start := int(f.places[guess])
	for _, step := range [...]int{1, -1} {
		direction := float64(step)
		for place := start; place >= 0 && place < len(f.entries); place += step {
			entry := &f.entries[place]
			if gap := (entry.along - along) * direction; gap > 0 && gap*gap > bestDistance {
				break
			}
			if distance := entry.color.squaredDistance(target); distance < bestDistance && (entry.opaque || !opaqueOnly) {
				best, bestDistance = entry.index, distance
			}
		}
	}
	return best, bestDistance
}
