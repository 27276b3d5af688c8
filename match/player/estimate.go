package player

import "time"

const (
	// sampleCount is how many samples an estimate looks back over: a few seconds.
	sampleCount = 64
	// outliersPer lets one sample in this many be worse than the estimate. That
	// trades a rare late input or a short pause for less delay all the time.
	outliersPer = 32
	// stretch is how much faster or slower than real time a clock may run while
	// it moves to its target. Players do not notice this much.
	stretch = 0.05
	// jumpBeyond is the error that is not worth stretching over.
	jumpBeyond = 200 * time.Millisecond
	// maxSpread bounds what is spent on jitter, over the best recent sample.
	maxSpread = 400 * time.Millisecond
)

// steered is an offset from the local clock that follows nearly the largest of
// its recent samples. The input clock and the jitter buffer are one each. A
// sample is an absolute need and not an error, so the loop cannot oscillate
// however long the round trip is.
type steered struct {
	offset time.Duration
	target time.Duration
	// Samples are in microseconds from base, which keeps them small.
	base    time.Duration
	samples [sampleCount]int32
	count   int
}

// start sets a first guess, which the first sample replaces.
func (s *steered) start(guess time.Duration) { *s = steered{offset: guess, target: guess, base: guess} }

func (s *steered) observe(needed time.Duration) {
	const maxSample = 30 * time.Minute
	if s.count == 0 || (needed-s.base).Abs() > maxSample {
		s.start(needed)
	}
	s.samples[s.count%sampleCount] = int32((needed - s.base).Microseconds())
	s.count++

	known := s.samples[:min(s.count, sampleCount)]
	const lowest = -1 << 31
	largest, smallest := [1 + sampleCount/outliersPer]int32{lowest, lowest, lowest}, known[0]
	for _, sample := range known {
		smallest = min(smallest, sample)
		for rank := 0; sample > largest[len(largest)-1] && rank < len(largest); rank++ {
			if sample > largest[rank] {
				largest[rank], sample = sample, largest[rank]
			}
		}
	}
	spread := time.Duration(int64(largest[len(known)/outliersPer])-int64(smallest)) * time.Microsecond
	s.target = s.base + time.Duration(smallest)*time.Microsecond + min(spread, maxSpread)
}

// advance moves the offset toward its target as time passes.
func (s *steered) advance(elapsed time.Duration) {
	step := time.Duration(float64(elapsed) * stretch)
	if gap := s.target - s.offset; gap.Abs() > jumpBeyond {
		s.offset = s.target
	} else {
		s.offset += min(max(gap, -step), step)
	}
}
