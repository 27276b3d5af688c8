package quant

import "math"

// powerIterations is enough for an axis that only has to be roughly right.
const powerIterations = 8

// cluster sums the samples that will share a colour.
type cluster struct {
	sum    point
	weight float64
	// opaque is set when any member is.
	opaque bool
}

func (c *cluster) add(member *sample) {
	c.merge(cluster{sum: member.color.times(member.weight), weight: member.weight, opaque: member.opaque})
}

func (c *cluster) merge(other cluster) {
	c.sum = c.sum.plus(other.sum)
	c.weight += other.weight
	c.opaque = c.opaque || other.opaque
}

func (c *cluster) mean() point { return c.sum.times(1 / c.weight) }

// center is the best colour for the members that leaves opaque ones opaque.
func (c *cluster) center() point {
	center := c.mean()
	if c.opaque {
		center.alpha = fullScale
	}
	return center
}

func clusterOf(samples []sample) cluster {
	var all cluster
	for index := range samples {
		all.add(&samples[index])
	}
	return all
}

// principalAxis is the unit direction in which the samples vary most, or zero
// when they do not vary.
func principalAxis(samples []sample) point {
	all := clusterOf(samples)
	mean := all.mean()
	var red, green, blue, alpha point // the rows of the covariance matrix
	for index := range samples {
		offset := samples[index].color.minus(mean)
		weighted := offset.times(samples[index].weight)
		red = red.plus(weighted.times(offset.red))
		green = green.plus(weighted.times(offset.green))
		blue = blue.plus(weighted.times(offset.blue))
		alpha = alpha.plus(weighted.times(offset.alpha))
	}
	axis := red
	for _, row := range []point{green, blue, alpha} {
		if row.dot(row) > axis.dot(axis) {
			axis = row
		}
	}
	if axis == (point{}) {
		return axis
	}
	for range powerIterations {
		axis = point{red.dot(axis), green.dot(axis), blue.dot(axis), alpha.dot(axis)}
		axis = axis.times(1 / math.Sqrt(axis.dot(axis)))
	}
	return axis
}
