package quant

import "math"

// cutBins is how finely a box's axis is searched for the best cut.
const cutBins = 32

// box is a group of samples, with its best cut worked out.
type box struct {
	samples []sample
	// The cut parts samples[:cut] from samples[cut:], and takes gain off the squared error.
	cut  int
	gain float64
}

// split chooses up to limit colours by variance-based splitting (Wan, Wong and
// Prusinkiewicz 1988; Orchard and Bouman 1991): it keeps making the cut that
// removes the most error. It reorders the samples and sets their nearest.
func split(samples []sample, limit int) []point {
	boxes := []box{newBox(samples)}
	for len(boxes) < limit {
		best := &boxes[0]
		for index := range boxes {
			if boxes[index].gain > best.gain {
				best = &boxes[index]
			}
		}
		if best.gain == 0 {
			break
		}
		upper := newBox(best.samples[best.cut:])
		*best = newBox(best.samples[:best.cut])
		boxes = append(boxes, upper)
	}
	centers := make([]point, len(boxes))
	for index, each := range boxes {
		members := clusterOf(each.samples)
		centers[index] = members.center()
		for member := range each.samples {
			each.samples[member].nearest = uint8(index)
		}
	}
	return centers
}

func newBox(samples []sample) box {
	axis := principalAxis(samples)
	low, high := math.Inf(1), math.Inf(-1)
	for index := range samples {
		along := samples[index].color.dot(axis)
		low, high = min(low, along), max(high, along)
	}
	result := box{samples: samples}
	if low == high {
		return result
	}
	scale := cutBins / (high - low)
	binOf := func(member *sample) int {
		return min(int((member.color.dot(axis)-low)*scale), cutBins-1)
	}
	var bins [cutBins]cluster
	for index := range samples {
		bins[binOf(&samples[index])].add(&samples[index])
	}
	var lastLowerBin int
	lastLowerBin, result.gain = bestCut(&bins)
	for index := range samples {
		if binOf(&samples[index]) <= lastLowerBin {
			samples[index], samples[result.cut] = samples[result.cut], samples[index]
			result.cut++
		}
	}
	return result
}

// bestCut relies on the first and the last bin being occupied.
func bestCut(bins *[cutBins]cluster) (lastLowerBin int, bestGain float64) {
	var all, lower cluster
	for _, bin := range bins {
		all.merge(bin)
	}
	for index, bin := range bins[:cutBins-1] {
		lower.merge(bin)
		upper := cluster{sum: all.sum.minus(lower.sum), weight: all.weight - lower.weight}
		gain := lower.weight * upper.weight / all.weight * lower.mean().squaredDistance(upper.mean())
		if gain > bestGain {
			lastLowerBin, bestGain = index, gain
		}
	}
	return lastLowerBin, bestGain
}
