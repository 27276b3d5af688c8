package fixed

import "math/bits"

// Both series below stay within 53 bits, so a port to a language that has only
// doubles can repeat them exactly.

const sineBits = 30

// sineSeries is the Taylor series of sin(xπ/2) without its alternating signs:
// (π/2)^k / k! for k = 11, 9, ... 1, with sineBits fraction bits.
var sineSeries = [...]int64{3864, 172272, 5026995, 85569306, 693598668, 1686629713}

// Sin returns the sine of a, within 0.51 of a step. It is exact on the axes and
// keeps every symmetry of the true sine.
func (a Angle) Sin() Num {
	folded := a % HalfTurn
	folded = min(folded, HalfTurn-folded)

	const quarterBits = 14 // a quarter turn is 1<<14 steps
	x := int64(folded)
	var sum int64
	for _, term := range &sineSeries {
		sum = term - ((sum*x)>>quarterBits*x)>>quarterBits
	}
	sine := Num(shiftRounded(sum*x, quarterBits+sineBits-fractionBits))
	if a >= HalfTurn {
		return -sine
	}
	return sine
}

// Cos returns the cosine of a, as exactly as [Angle.Sin].
func (a Angle) Cos() Num {
	return (a + QuarterTurn).Sin()
}

// Atan2 returns the direction of the vector (x, y), within 0.52 of a step. It
// is exact on the axes and diagonals, mirrors exactly, and is 0 for (0, 0).
func Atan2(y, x Num) Angle {
	var angle Angle
	if rise, run := magnitude(y), magnitude(x); rise <= run {
		angle = octantAngle(rise, run)
	} else {
		angle = QuarterTurn - octantAngle(run, rise)
	}
	if x < 0 {
		angle = HalfTurn - angle
	}
	if y < 0 {
		angle = -angle
	}
	return angle
}

const slopeBits = 24

// octantAngle returns atan(rise/run), for a rise that is at most the run.
func octantAngle(rise, run uint64) Angle {
	if rise == 0 {
		return 0
	}
	// Only the ratio matters, so drop low bits to make room for the division.
	excess := max(bits.Len64(run)-slopeBits, 0)
	rise, run = rise>>excess, run>>excess

	// The series converges slowly near a slope of 1, so measure steep slopes
	// from the diagonal. 5/12 is close to the slope half way there.
	if 12*rise > 5*run {
		return EighthTurn - arctangent(int64((run-rise)<<slopeBits/(run+rise)))
	}
	return arctangent(int64(rise << slopeBits / run))
}

// arctangent sums s - s³/3 + s⁵/5 ... for a slope with slopeBits fraction bits.
func arctangent(slope int64) Angle {
	const (
		lastPower      = 13
		scaleBits      = 8
		stepsPerRadian = 2670177 // 65536/2π, with scaleBits fraction bits
	)
	square := (slope * slope) >> slopeBits
	var sum int64
	for power := int32(lastPower); power > 0; power -= 2 {
		sum = int64(1<<slopeBits/power) - (sum*square)>>slopeBits
	}
	radians := (sum * slope) >> slopeBits
	return Angle(shiftRounded(radians*stepsPerRadian, slopeBits+scaleBits))
}

func shiftRounded(value int64, shift uint8) int64 {
	return (value + 1<<(shift-1)) >> shift
}
