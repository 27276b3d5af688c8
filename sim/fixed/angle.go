package fixed

import "math"

// Angle is a direction, with 65536 steps to the turn, so sums and differences
// wrap by themselves. Angle 0 points along +X and [QuarterTurn] along +Y: on a
// screen whose Y grows downward, angles grow clockwise.
type Angle uint16

const stepsPerTurn = 1 << 16

// Parts of a turn.
const (
	HalfTurn    Angle = stepsPerTurn / 2
	QuarterTurn Angle = stepsPerTurn / 4
	EighthTurn  Angle = stepsPerTurn / 8
)

// Degrees returns the angle of so many degrees, rounded toward zero.
func Degrees(degrees Num) Angle {
	const fullTurn = 360 * One
	return Angle(degrees % fullTurn * stepsPerTurn / fullTurn)
}

// To returns the shorter way round from a to target, in steps: positive where
// angles grow. Half a turn counts as negative.
func (a Angle) To(target Angle) int32 {
	return int32(int16(target - a))
}

// Toward returns a turned the shorter way toward target, by at most limit.
func (a Angle) Toward(target, limit Angle) Angle {
	return a + Angle(max(-int32(limit), min(a.To(target), int32(limit))))
}

// Vec returns the vector of length one that points along a.
func (a Angle) Vec() Vec {
	return Vec{a.Cos(), a.Sin()}
}

// Radians returns a in radians, from 0 up to 2π, for drawing. Rules must not
// use it.
func (a Angle) Radians() float64 {
	return float64(a) * (2 * math.Pi / stepsPerTurn)
}
