package quant

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

func TestFinderAgreesWithAFullSearch(t *testing.T) {
	anyPixel := rapid.Map(rapid.Uint32(), func(bits uint32) pixel { return pixel(bits * hashMultiplier) })
	rapid.Check(t, func(t *rapid.T) {
		colors := rapid.SliceOfN(anyPixel, 1, MaxColors).Draw(t, "colours")
		target := anyPixel.Draw(t, "target").point()
		want := math.Inf(1)
		for _, color := range colors {
			want = min(want, color.point().squaredDistance(target))
		}
		guess := rapid.IntRange(0, len(colors)-1).Draw(t, "guess")
		index, _ := newFinder(colors).nearest(target, false, uint8(guess))
		if got := colors[index].point().squaredDistance(target); got > want+1e-6 {
			t.Fatalf("found a colour at %v; there is one at %v", got, want)
		}
	})
}
