package fixed_test

import (
	"math"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/tickwell/tickwell/sim/fixed"
)

const stepsPerTurn = 1 << 16

// bigSine sums the Taylor series in 128-bit floats, and returns steps.
func bigSine(angle fixed.Angle) float64 {
	pi, _ := new(big.Float).SetPrec(128).SetString("3.14159265358979323846264338327950288")
	radians := pi.Mul(pi, big.NewFloat(2*float64(angle)/stepsPerTurn))
	sum, term := new(big.Float), new(big.Float).Set(radians)
	for power := 1.0; power < 60; power += 2 {
		sum.Add(sum, term)
		term.Mul(term, radians).Mul(term, radians)
		term.Quo(term, big.NewFloat(-(power+1)*(power+2)))
	}
	sine, _ := sum.Float64()
	return sine * float64(fixed.One)
}

func TestSinMatchesBigFloats(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		angle := fixed.Angle(rapid.Uint16().Draw(t, "angle"))
		if got, want := float64(angle.Sin()), bigSine(angle); math.Abs(got-want) > 0.51 {
			t.Fatalf("Sin(%d) = %v steps, want %v", angle, got, want)
		}
	})
}

func TestEveryAngle(t *testing.T) {
	for steps := range stepsPerTurn {
		angle := fixed.Angle(steps)
		sin, cos := math.Sincos(angle.Radians())
		got := angle.Vec()
		// On the axes this bound leaves room for the exact value only.
		if miss := max(math.Abs(got.X.Float()-cos), math.Abs(got.Y.Float()-sin)); miss > 0.51/float64(fixed.One) {
			t.Fatalf("angle %d points along %v, want (%v, %v)", angle, got, cos, sin)
		}
		if (-angle).Sin() != -got.Y || (-angle).Cos() != got.X || (fixed.QuarterTurn-angle).Sin() != got.X {
			t.Fatalf("angle %d breaks a symmetry", angle)
		}
		if back := got.Angle(); back != angle {
			t.Fatalf("angle %d comes back from its vector as %d", angle, back)
		}
	}
}

func TestAtan2IsAccurateAndSymmetric(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for _, v := range rapid.SliceOfN(anyVec, 50, 50).Draw(t, "vectors") {
			got := v.Angle()
			want := math.Atan2(float64(v.Y), float64(v.X)) * stepsPerTurn / (2 * math.Pi)
			if miss := math.Remainder(float64(got)-want, stepsPerTurn); math.Abs(miss) > 0.52 {
				t.Fatalf("%v points along %d, want %v", v, got, want)
			}
			if v == (fixed.Vec{}) || min(v.X, v.Y) < -fixed.Max {
				continue
			}
			if v.Neg().Angle() != got+fixed.HalfTurn || fixed.Atan2(v.X, v.Y) != fixed.QuarterTurn-got {
				t.Fatalf("%v breaks a symmetry", v)
			}
		}
	})
}

func TestTowardTakesTheShorterWayAndStops(t *testing.T) {
	for _, turn := range []struct{ from, to, limit, want fixed.Angle }{
		{from: 100, to: 500, limit: 150, want: 250},
		{from: 100, to: 500, limit: fixed.HalfTurn, want: 500},
		{from: 100, to: 65000, limit: 150, want: 65486},
		{from: 65500, to: 20, limit: 150, want: 20},
	} {
		if got := turn.from.Toward(turn.to, turn.limit); got != turn.want {
			t.Errorf("%+v: got %d", turn, got)
		}
	}
}

func TestDegreesWrap(t *testing.T) {
	for degrees, want := range map[int32]fixed.Angle{
		0: 0, 45: fixed.EighthTurn, 450: fixed.QuarterTurn, -180: fixed.HalfTurn, 1: 182, -1: 65536 - 182,
	} {
		if got := fixed.Degrees(fixed.FromInt(degrees)); got != want {
			t.Errorf("%d degrees = %d steps, want %d", degrees, got, want)
		}
	}
}
