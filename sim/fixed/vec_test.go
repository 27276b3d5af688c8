package fixed_test

import (
	"math"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/tickwell/tickwell/sim/fixed"
)

var anyVec = rapid.Custom(func(t *rapid.T) fixed.Vec {
	return fixed.Vec{X: anyNum.Draw(t, "x"), Y: anyNum.Draw(t, "y")}
})

// modestVec is small enough for a float64 to serve as the reference.
var modestVec = rapid.Map(anyVec, func(v fixed.Vec) fixed.Vec {
	const limit = 1000 * fixed.One
	return fixed.Vec{X: v.X % limit, Y: v.Y % limit}
})

func TestLengthAndWithinMatchBigIntegers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v := anyVec.Draw(t, "vector")
		square := new(big.Int).Add(times(v.X, v.X), times(v.Y, v.Y))
		length := saturated(new(big.Int).Sqrt(square))
		if got := v.Length(); got != length {
			t.Fatalf("%v has length %v, want %v", v, got, length)
		}
		for _, radius := range []fixed.Num{-length, length - 1, length, length + 1} {
			want := radius >= 0 && square.Cmp(times(radius, radius)) <= 0
			if got := v.Within(radius, fixed.Vec{}); got != want {
				t.Fatalf("%v within %v of the origin: %v, want %v", v, radius, got, want)
			}
		}
	})
}

func TestDotAndCrossMatchBigIntegers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v, w := modestVec.Draw(t, "v"), modestVec.Draw(t, "w")
		check := func(name string, got fixed.Num, scaled *big.Int) {
			want := saturated(scaled.Quo(scaled, raw(fixed.One)))
			if (got - want).Abs() > 1 {
				t.Fatalf("%s of %v and %v = %v, want %v", name, v, w, got, want)
			}
		}
		check("Dot", v.Dot(w), new(big.Int).Add(times(v.X, w.X), times(v.Y, w.Y)))
		check("Cross", v.Cross(w), new(big.Int).Sub(times(v.X, w.Y), times(v.Y, w.X)))
	})
}

func TestWithLengthKeepsTheDirection(t *testing.T) {
	if got := (fixed.Vec{}).WithLength(fixed.One); got != (fixed.Vec{}) {
		t.Errorf("the zero vector became %v", got)
	}
	rapid.Check(t, func(t *rapid.T) {
		v := modestVec.Filter(func(v fixed.Vec) bool { return v != fixed.Vec{} }).Draw(t, "vector")
		got := v.WithLength(fixed.One)
		length := math.Hypot(v.X.Float(), v.Y.Float())
		miss := math.Hypot(got.X.Float()-v.X.Float()/length, got.Y.Float()-v.Y.Float()/length)
		if miss > fixed.Num(2).Float() {
			t.Fatalf("%v normalises to %v, off by %g", v, got, miss)
		}
	})
}

func TestMirroredVectorsStayMirrored(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v, factor := modestVec.Draw(t, "vector"), anyNum.Draw(t, "factor")
		angle := fixed.Angle(rapid.Uint16().Draw(t, "angle"))
		if v.Neg().Scale(factor) != v.Scale(factor).Neg() {
			t.Fatal("Scale is not symmetric")
		}
		if v.Rotate(angle+fixed.HalfTurn) != v.Rotate(angle).Neg() {
			t.Fatal("Rotate is not symmetric")
		}
		if got, want := v.Rotate(fixed.QuarterTurn), (fixed.Vec{X: -v.Y, Y: v.X}); got != want {
			t.Fatalf("a quarter turn gave %v, want %v", got, want)
		}
	})
}
