package pack

import (
	"cmp"
	"image"
	"slices"
)

// plan is one way to fill a page: boxes go in order into a strip of some breadth.
type plan struct {
	order   []box
	breadth int
	// sideways makes the strip grow to the right instead of downwards.
	sideways bool
}

// outcome is what came of a plan.
type outcome struct {
	plan     plan
	page     Page
	covered  int64
	leftOver []box
}

// compare ranks the outcome that holds more first, then the smaller page, then the squarer.
func (o outcome) compare(other outcome) int {
	mine, theirs := o.page.Size, other.page.Size
	return cmp.Or(
		cmp.Compare(other.covered, o.covered),
		cmp.Compare(area(mine), area(theirs)),
		cmp.Compare(mine.X+mine.Y, theirs.X+theirs.Y),
	)
}

// orient turns page coordinates into the strip's, and back.
func (p plan) orient(point image.Point) image.Point {
	if p.sideways {
		return transpose(point)
	}
	return point
}

// rankings are the measures by which boxes are sorted, largest first. None
// wins on every set of sprites.
var rankings = []func(size image.Point) int64{
	func(size image.Point) int64 { return int64(size.Y) },
	area,
	func(size image.Point) int64 { return int64(size.X) },
	func(size image.Point) int64 { return int64(max(size.X, size.Y)) },
}

// startingPlans lists every ranking in both directions, with no breadth yet.
func startingPlans(boxes []box) []plan {
	var plans []plan
	for _, rank := range rankings {
		for _, sideways := range []bool{false, true} {
			next := plan{order: slices.Clone(boxes), sideways: sideways}
			slices.SortFunc(next.order, func(first, second box) int {
				return cmp.Or(
					cmp.Compare(rank(next.orient(second.size)), rank(next.orient(first.size))),
					cmp.Compare(area(second.size), area(first.size)),
					cmp.Compare(first.index, second.index),
				)
			})
			plans = append(plans, next)
		}
	}
	return plans
}
