package fixed_test

import (
	"math"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/tickwell/tickwell/sim/fixed"
)

// edges are where the fast paths end and the range ends.
var edges = []fixed.Num{
	0, 1, -1, fixed.One, -fixed.One, fixed.Half, -fixed.Half,
	math.MaxInt32, math.MaxInt32 + 1, math.MinInt32, math.MinInt32 - 1,
	1<<47 - 1, 1 << 47, -1 << 47, fixed.Max, -fixed.Max, math.MinInt64,
}

// anyNum draws edges, and numbers of every bit length.
var anyNum = rapid.OneOf(rapid.SampledFrom(edges), rapid.Custom(func(t *rapid.T) fixed.Num {
	random := fixed.NewRand(rapid.Uint64().Draw(t, "seed"))
	return random.Between(math.MinInt64, fixed.Max) >> random.Below(64)
}))

func raw(n fixed.Num) *big.Int { return big.NewInt(int64(n)) }

func times(left, right fixed.Num) *big.Int { return new(big.Int).Mul(raw(left), raw(right)) }

func saturated(exact *big.Int) fixed.Num {
	if exact.CmpAbs(raw(fixed.Max)) > 0 {
		return fixed.Max * fixed.Num(exact.Sign())
	}
	return fixed.Num(exact.Int64())
}

func checkMulAndDiv(t rapid.TB, left, right fixed.Num) {
	want := saturated(new(big.Int).Quo(times(left, right), raw(fixed.One)))
	if got := left.Mul(right); got != want {
		t.Fatalf("%v × %v = %v, want %v", left, right, got, want)
	}
	want = fixed.Max * fixed.Num(raw(left).Sign())
	if right != 0 {
		want = saturated(new(big.Int).Quo(times(left, fixed.One), raw(right)))
	}
	if got := left.Div(right); got != want {
		t.Fatalf("%v / %v = %v, want %v", left, right, got, want)
	}
	if got := fixed.Ratio(int64(left), int64(right)); got != want {
		t.Fatalf("Ratio(%d, %d) = %v, want %v", left, right, got, want)
	}
}

func TestMulAndDivMatchBigIntegers(t *testing.T) {
	for _, left := range edges {
		for _, right := range edges {
			checkMulAndDiv(t, left, right)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		for range 50 {
			checkMulAndDiv(t, anyNum.Draw(t, "left"), anyNum.Draw(t, "right"))
		}
	})
}

func TestFunctionsOfOneNumberMatchBigIntegers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for _, n := range rapid.SliceOfN(anyNum, 20, 20).Draw(t, "numbers") {
			check := func(name string, got int64, want *big.Int) {
				if got != int64(saturated(want)) {
					t.Fatalf("%s of %v (raw %d) = %d, want %d", name, n, n, got, want)
				}
			}
			one := raw(fixed.One)
			negatedCeiling := new(big.Int).Div(times(n, -1), one)
			awayFromZero := new(big.Int).Add(raw(n), times(fixed.Half, n.Clamp(-1, 1)))

			check("FromInt", int64(fixed.FromInt(int64(n))), times(n, fixed.One))
			check("Abs", int64(n.Abs()), new(big.Int).Abs(raw(n)))
			check("Sqrt", int64(n.Sqrt()), new(big.Int).Sqrt(times(max(n, 0), fixed.One)))
			check("Floor", n.Floor(), new(big.Int).Div(raw(n), one))
			check("Ceil", -n.Ceil(), negatedCeiling)
			check("Round", n.Round(), new(big.Int).Quo(awayFromZero, one))
		}
	})
}
