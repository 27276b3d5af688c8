package quant

import "math"

const (
	// maxRounds bounds k-means, which gains most in its first rounds.
	maxRounds = 12
	// settledRatio ends k-means once a round leaves this much of the error: a gain of 0.02 dB.
	settledRatio = 0.995
)

// refine improves the centers by k-means (Lloyd 1982). They are rounded in every
// round, so that the error that falls is the error of the real palette.
func refine(samples []sample, centers []point) []pixel {
	colors := make([]pixel, len(centers))
	for index, center := range centers {
		colors[index] = center.visiblePixel()
	}
	previousError := math.Inf(1)
	for range maxRounds {
		clusters, squaredError := assign(samples, colors)
		for index, members := range clusters {
			if members.weight > 0 {
				colors[index] = members.center().visiblePixel()
			}
		}
		if squaredError >= previousError*settledRatio {
			break
		}
		previousError = squaredError
	}
	return colors
}

func assign(samples []sample, colors []pixel) (clusters []cluster, squaredError float64) {
	search := newFinder(colors)
	clusters = make([]cluster, len(colors))
	for index := range samples {
		member := &samples[index]
		var distance float64
		member.nearest, distance = search.nearest(member.color, member.opaque, member.nearest)
		clusters[member.nearest].add(member)
		squaredError += distance * member.weight
	}
	return clusters, squaredError
}
