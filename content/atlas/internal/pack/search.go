package pack

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
)

// Effort is counted in steps, never in time, so that every machine finds the same page.
const (
	// stepsPerPage bounds the search for one page to a fraction of a second.
	// Following a plan takes about as many steps as the square of its boxes.
	stepsPerPage = 60_000_000
	// maxTries bounds the search among few boxes, where more tries find nothing new.
	maxTries = 4000
	// minBreadths is how many breadths are tried however many boxes there are.
	minBreadths = 2
	// maxStretch keeps a strip's breadth within this factor of a square page's side.
	maxStretch = 2
	// nudgeDivisor lets one step of refining change the breadth by up to a sixteenth.
	nudgeDivisor = 16
)

// search looks for the best single page that some boxes can make.
type search struct {
	rules Rules
	boxes []box
	// smallest and largest hold the extreme widths and heights among the boxes.
	smallest, largest image.Point
	total             int64
	bin               bin
	best              outcome
}

func newSearch(boxes []box, rules Rules) *search {
	s := &search{rules: rules, boxes: boxes, smallest: boxes[0].size}
	for _, next := range boxes {
		s.smallest = image.Pt(min(s.smallest.X, next.size.X), min(s.smallest.Y, next.size.Y))
		s.largest = farthest(s.largest, next.size)
		s.total += area(next.size)
	}
	return s
}

// run spends half of its tries on a sweep and half on refining the sweep's best.
func (s *search) run() outcome {
	count := int64(len(s.boxes))
	tries := int(min(stepsPerPage/(count*count), maxTries))
	s.sweep(tries / 2)
	s.refine(tries / 2)
	return s.best
}

// room is the longest side that boxes may cover, since the last one's padding hangs over the edge.
func (s *search) room() int {
	return s.rules.MaxSide + s.rules.Padding
}

// sweep tries each starting plan at evenly spaced breadths.
func (s *search) sweep(tries int) {
	plans := startingPlans(s.boxes)
	steps := max(tries/len(plans), minBreadths)
	square := int(math.Sqrt(float64(s.total)))
	narrowest := max(square/maxStretch, int(s.total/int64(s.room())))
	widest := min(square*maxStretch, s.room())
	for _, next := range plans {
		for step := 1; step <= steps; step++ {
			breadth := s.allowedBreadth(next, narrowest+(widest-narrowest)*step/steps)
			if breadth != next.breadth {
				next.breadth = breadth
				s.try(next)
			}
		}
	}
}

// refine swaps two boxes of the best plan at a time, and keeps what is no worse.
func (s *search) refine(tries int) {
	random := rand.New(rand.NewPCG(0, 0))
	for attempt := range tries {
		next := s.best.plan
		next.order = slices.Clone(next.order)
		first, second := random.IntN(len(next.order)), random.IntN(len(next.order))
		next.order[first], next.order[second] = next.order[second], next.order[first]
		if attempt%2 == 1 {
			nudge := next.breadth / nudgeDivisor
			next.breadth = s.allowedBreadth(next, next.breadth-nudge+random.IntN(2*nudge+1))
		}
		s.try(next)
	}
}

// allowedBreadth gives the nearest breadth that takes every box and that a page can have.
func (s *search) allowedBreadth(next plan, breadth int) int {
	breadth = min(max(breadth, next.orient(s.largest).X), s.room())
	return s.rules.side(breadth) + s.rules.Padding
}

func (s *search) try(next plan) {
	s.bin.smallest = next.orient(s.smallest)
	s.bin.reset(image.Pt(next.breadth, s.room()))
	result := outcome{plan: next, page: Page{Placements: make([]Placement, 0, len(next.order))}}
	var extent image.Point
	for _, item := range next.order {
		corner, fits := s.bin.place(next.orient(item.size))
		if !fits {
			result.leftOver = append(result.leftOver, item)
			continue
		}
		corner = next.orient(corner)
		result.page.Placements = append(result.page.Placements, Placement{Index: item.index, Corner: corner})
		result.covered += area(item.size)
		extent = farthest(extent, corner.Add(item.size))
	}
	result.page.Size = image.Pt(s.rules.side(extent.X), s.rules.side(extent.Y))
	if result.compare(s.best) <= 0 {
		s.best = result
	}
}

func farthest(first, second image.Point) image.Point {
	return image.Pt(max(first.X, second.X), max(first.Y, second.Y))
}
