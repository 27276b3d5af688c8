package grid_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/tickwell/tickwell/sim/fixed"
	"github.com/tickwell/tickwell/sim/grid"
)

func TestBoxSweepMatchesSmallSteps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := newScene(t, rapid.Uint64().Draw(t, "seed"), 1)
		for range 50 {
			box, obstacle, motion := s.box(2), s.box(2), s.vec(-5, 5)
			fraction, hit := box.Sweep(motion, obstacle)
			const rounding = 8
			if hit && !box.Moved(motion.Scale(fraction)).Grown(rounding).Overlaps(obstacle) {
				t.Fatalf("%v moving %v is not at %v after %v", box, motion, obstacle, fraction)
			}
			for done := fixed.Num(0); done <= fixed.One && (!hit || done < fraction); done += fixed.One / 64 {
				if box.Moved(motion.Scale(done)).Overlaps(obstacle.Grown(-1)) {
					t.Fatalf("%v moving %v is in %v after %v, but Sweep says %v, %v", box, motion, obstacle, done, fraction, hit)
				}
			}
		}
	})
}

func TestStaticSweepMatchesBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawScene(t)
		for range 100 {
			box, motion := s.box(1), s.vec(-s.side, s.side)
			var want grid.Hit
			wantFound := false
			for _, id := range s.walls(box.Swept(motion).Overlaps) {
				if fraction, hit := box.Sweep(motion, s.tiles[id].Box); hit && (!wantFound || fraction < want.Fraction) {
					want, wantFound = grid.Hit{Tile: id, Fraction: fraction}, true
				}
			}
			if got, found := s.static.Sweep(box, motion, wall, s.removed); got != want || found != wantFound {
				t.Fatalf("%v moving %v hits %v, %v; want %v, %v", box, motion, got, found, want, wantFound)
			}
		}
	})
}

func TestSlideGoesAsFarAsItCanAndNoFurther(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawScene(t)
		blocked := func(box grid.Box, motion fixed.Vec) bool { return s.walls(box.Swept(motion).Overlaps) != nil }
		for range 100 {
			box, motion := s.box(1).Grown(fixed.One/4), s.vec(-3, 3)
			if blocked(box, fixed.Vec{}) {
				continue
			}
			got := s.static.Slide(box, motion, wall, s.removed)
			for _, axis := range []fixed.Vec{{X: fixed.One}, {Y: fixed.One}} {
				made, wanted := got.Dot(axis), motion.Dot(axis)
				if blocked(box, axis.Scale(made)) || made != made.Clamp(min(wanted, 0), max(wanted, 0)) {
					t.Fatalf("%v moving %v went too far: %v", box, motion, got)
				}
				if made != wanted && !blocked(box, axis.Scale(made+wanted.Clamp(-1, 1))) {
					t.Fatalf("%v moving %v stopped early: %v", box, motion, got)
				}
				box = box.Moved(axis.Scale(made))
			}
		}
	})
}

func TestSlideLetsABoxOutOfAWall(t *testing.T) {
	box := grid.Cell{}.Box()
	static, err := grid.NewStatic(1, 1, []grid.Tile{{Box: box, Layers: wall}})
	if err != nil {
		t.Fatal(err)
	}
	motion := fixed.Vec{X: fixed.Half, Y: -fixed.Half}
	if got := static.Slide(box, motion, wall, nil); got != motion {
		t.Errorf("moved %v, want %v", got, motion)
	}
}
