package pack

import (
	"image"
	"math/bits"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

func randomSizes(seed uint64, count, shortest, longest int) []image.Point {
	random := rand.New(rand.NewPCG(seed, seed))
	sizes := make([]image.Point, count)
	for index := range sizes {
		sizes[index] = image.Pt(shortest+random.IntN(longest-shortest+1), shortest+random.IntN(longest-shortest+1))
	}
	return sizes
}

func pagesOf(t *testing.T, sizes []image.Point, rules Rules) []Page {
	t.Helper()
	rules.MaxPages = len(sizes)
	pages, fits := Pages(sizes, rules)
	if !fits {
		t.Fatal("a page for each box was not enough")
	}
	return pages
}

// checkedFill fails unless the pages obey the rules, and returns the share of them that is covered.
func checkedFill(t *testing.T, sizes []image.Point, rules Rules, pages []Page) float64 {
	t.Helper()
	timesPlaced := make([]int, len(sizes))
	var covered, total int64
	for _, page := range pages {
		if max(page.Size.X, page.Size.Y) > rules.MaxSide {
			t.Fatalf("%+v: a page is %v", rules, page.Size)
		}
		if rules.PowerOfTwo && bits.OnesCount64(uint64(area(page.Size))) != 1 {
			t.Fatalf("%+v: a page is %v", rules, page.Size)
		}
		var taken []image.Rectangle
		for _, placement := range page.Placements {
			spot := image.Rectangle{Max: sizes[placement.Index]}.Add(placement.Corner)
			if !spot.In(image.Rectangle{Max: page.Size}) {
				t.Fatalf("%+v: %v is off a page of %v", rules, spot, page.Size)
			}
			if slices.ContainsFunc(taken, spot.Inset(-rules.Padding).Overlaps) {
				t.Fatalf("%+v: %v is too near to another", rules, spot)
			}
			taken = append(taken, spot)
			timesPlaced[placement.Index]++
			covered += area(spot.Size())
		}
		total += area(page.Size)
	}
	if slices.Min(timesPlaced) != 1 || slices.Max(timesPlaced) != 1 {
		t.Fatalf("%+v: each must be placed once, not %v", rules, timesPlaced)
	}
	return float64(covered) / float64(total)
}

func TestPagesObeyTheRules(t *testing.T) {
	for seed := range uint64(24) {
		rules := Rules{MaxSide: 64 << (seed % 3), Padding: int(seed % 4), PowerOfTwo: seed >= 12}
		sizes := randomSizes(seed, 1+int(seed%12)*2, 1, 64)
		checkedFill(t, sizes, rules, pagesOf(t, sizes, rules))
	}
}

func TestMixedSizesFillNineTenths(t *testing.T) {
	rules := Rules{MaxSide: 4096, Padding: 2}
	for _, count := range []int{20, 100, 1000} {
		sizes := randomSizes(1, count, 16, 160)
		pages := pagesOf(t, sizes, rules)
		if fill := checkedFill(t, sizes, rules, pages); fill < 0.9 || len(pages) != 1 {
			t.Errorf("%d boxes fill %.3f of %d pages", count, fill, len(pages))
		}
	}
}

func TestTilesFitAPageExactly(t *testing.T) {
	sizes := slices.Repeat([]image.Point{{X: 31, Y: 31}}, 5)
	pages := pagesOf(t, sizes, Rules{MaxSide: 64, Padding: 2})
	if len(pages) != 2 || pages[0].Size != image.Pt(64, 64) || pages[1].Size != image.Pt(31, 31) {
		t.Errorf("got %+v", pages)
	}
}

func TestTheSameSizesGiveTheSamePages(t *testing.T) {
	sizes, rules := randomSizes(2, 30, 4, 60), Rules{MaxSide: 128, Padding: 1}
	if !reflect.DeepEqual(pagesOf(t, sizes, rules), pagesOf(t, sizes, rules)) {
		t.Error("two runs differ")
	}
}
