package fixed

import "math/bits"

// Rand is a seeded random number generator. Keep it by value in the game's
// state, so that a rollback rewinds it too. Its state is tagged secret, so a
// server in state mode never tells players what comes next.
//
// The algorithm is Chris Doty-Humphrey's SFC32, which needs only 32-bit
// operations. It is not for cryptography. The zero Rand works, but its first
// few numbers are poorly mixed: use [NewRand].
type Rand struct {
	first   uint32 `sim:"secret"`
	second  uint32 `sim:"secret"`
	third   uint32 `sim:"secret"`
	counter uint32 `sim:"secret"`
}

// NewRand returns the generator for a seed.
func NewRand(seed uint64) Rand {
	// Enough rounds for neighbouring seeds to give unrelated numbers.
	const mixingRounds = 12
	random := Rand{second: uint32(seed), third: uint32(seed >> 32), counter: 1}
	for range mixingRounds {
		random.Uint32()
	}
	return random
}

// Uint32 returns 32 random bits.
func (r *Rand) Uint32() uint32 {
	const rightShift, leftShift, rotation = 9, 3, 21 // SFC32's parameters
	result := r.first + r.second + r.counter
	r.counter++
	r.first = r.second ^ r.second>>rightShift
	r.second = r.third + r.third<<leftShift
	r.third = bits.RotateLeft32(r.third, rotation) + result
	return result
}

// Below returns one of the numbers from 0 to limit-1, each as likely as the
// next. It panics if limit is not positive.
func (r *Rand) Below(limit int32) int32 {
	if limit <= 0 {
		panic("fixed: Rand.Below needs a positive limit")
	}
	return int32(r.upTo(uint64(limit - 1)))
}

// Between returns one of the Nums from low to high inclusive, each as likely as
// the next. It panics if high is below low.
func (r *Rand) Between(low, high Num) Num {
	if high < low {
		panic("fixed: Rand.Between needs low <= high")
	}
	return low + Num(r.upTo(uint64(high-low)))
}

// Chance returns true with the given probability, from 0 to [One].
func (r *Rand) Chance(probability Num) bool {
	return r.Between(0, One-1) < probability
}

// Angle returns a random direction.
func (r *Rand) Angle() Angle {
	return Angle(r.Uint32())
}

// upTo draws just enough bits and starts again if they exceed highest, where a
// remainder would favour small results. Over half of all draws succeed.
func (r *Rand) upTo(highest uint64) uint64 {
	length := bits.Len64(highest)
	mask := uint64(1)<<length - 1
	for {
		draw := uint64(r.Uint32())
		if length > 32 {
			draw = draw<<32 | uint64(r.Uint32())
		}
		if draw&mask <= highest {
			return draw & mask
		}
	}
}
