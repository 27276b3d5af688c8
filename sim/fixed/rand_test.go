package fixed_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/tickwell/tickwell/sim/fixed"
)

// Recorded matches depend on this sequence, and ports must repeat it.
func TestRandSequenceNeverChanges(t *testing.T) {
	random := fixed.NewRand(0x0123456789abcdef)
	got := []uint32{random.Uint32(), random.Uint32(), random.Uint32()}
	if want := []uint32{2222009751, 4121156040, 1557176981}; !slices.Equal(got, want) {
		t.Errorf("got %d, want %d", got, want)
	}
}

func TestRandStaysInRange(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := fixed.NewRand(rapid.Uint64().Draw(t, "seed"))
		ends := anyVec.Draw(t, "ends")
		low, high := min(ends.X, ends.Y), max(ends.X, ends.Y)
		if got := random.Between(low, high); got < low || got > high {
			t.Fatalf("Between(%v, %v) = %v", low, high, got)
		}
		limit := rapid.Int32Min(1).Draw(t, "limit")
		if got := random.Below(limit); got < 0 || got >= limit {
			t.Fatalf("Below(%d) = %d", limit, got)
		}
	})
}

func TestRandIsUnbiased(t *testing.T) {
	// Ranges of three times a power of two are where a remainder is most unfair.
	for name, oneInThree := range map[string]func(*fixed.Rand) bool{
		"Below":        func(r *fixed.Rand) bool { return r.Below(3<<29) < 1<<29 },
		"Below, top":   func(r *fixed.Rand) bool { return r.Below(3) == 2 },
		"Between":      func(r *fixed.Rand) bool { return r.Between(-2<<62, 1<<62) >= 0 },
		"Between, top": func(r *fixed.Rand) bool { return r.Between(-1, 1) == 1 },
		"Chance":       func(r *fixed.Rand) bool { return r.Chance(fixed.One / 3) },
		"Angle":        func(r *fixed.Rand) bool { return r.Angle() < stepsPerTurn/3 },
	} {
		const draws = 90_000
		hits := 0.0
		for seed := range uint64(draws) {
			if random := fixed.NewRand(seed); oneInThree(&random) {
				hits++
			}
		}
		if share := hits / draws; math.Abs(share-1.0/3) > 0.006 {
			t.Errorf("%s: a one-in-three outcome came up %.3f of the time", name, share)
		}
	}
}

func TestZeroRandIsNotStuck(t *testing.T) {
	var random fixed.Rand
	if first, second := random.Uint32(), random.Uint32(); first == second {
		t.Errorf("drew %d twice", first)
	}
}
