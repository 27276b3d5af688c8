package grid

import "github.com/tickwell/tickwell/sim/fixed"

// Slide returns how much of a motion a box can make, first along X and then
// along Y, so that a wall stops only the part that points into it. The box ends
// exactly against the wall. Tiles that it overlaps already do not hold it back.
func (s *Static) Slide(box Box, motion fixed.Vec, layers Layers, removed TileSet) fixed.Vec {
	if !s.Overlaps(box.Swept(motion), layers, removed) {
		return motion
	}
	s.visit(box.Swept(fixed.Vec{X: motion.X}), layers, removed, func(id TileID) {
		wall := &s.tiles[id].Box
		motion.X = stopShort(motion.X, wall.Max.X-box.Min.X, wall.Min.X-box.Max.X)
	})
	box = box.Moved(fixed.Vec{X: motion.X})
	s.visit(box.Swept(fixed.Vec{Y: motion.Y}), layers, removed, func(id TileID) {
		wall := &s.tiles[id].Box
		motion.Y = stopShort(motion.Y, wall.Max.Y-box.Min.Y, wall.Min.Y-box.Max.Y)
	})
	return motion
}

// stopShort limits a motion along one axis, given the motions that would meet a
// wall going backward and going forward.
func stopShort(motion, backward, forward fixed.Num) fixed.Num {
	switch {
	case forward >= 0:
		return min(motion, forward)
	case backward <= 0:
		return max(motion, backward)
	}
	return motion
}

// Hit is where a moving box meets a tile.
type Hit struct {
	Tile TileID
	// Fraction is how much of the motion comes before the hit, from 0 to 1.
	Fraction fixed.Num
}

// Sweep returns the first tile that a box runs into on a straight motion, as
// [Box.Sweep] judges it. Of several met at once it takes the lowest id. Its cost
// follows the length of the motion, so it serves for lines of sight too.
func (s *Static) Sweep(box Box, motion fixed.Vec, layers Layers, removed TileSet) (first Hit, found bool) {
	consider := func(id TileID) {
		fraction, hit := box.Sweep(motion, s.tiles[id].Box)
		if hit && (!found || fraction < first.Fraction || fraction == first.Fraction && id < first.Tile) {
			first, found = Hit{Tile: id, Fraction: fraction}, true
		}
	}
	length := max(motion.X.Abs(), motion.Y.Abs())
	if length <= stretchLength {
		s.visit(box.Swept(motion), layers, removed, consider)
		return first, found
	}
	// The box around a long diagonal is mostly off the path, so go in stretches.
	// They overlap by what rounding a fraction and a position can lose.
	share := max(stretchLength.Div(length), 1)
	stretch := box.Swept(motion.Scale(share)).Grown(length/fixed.One + 2)
	for done := fixed.Num(0); done < fixed.One && (!found || first.Fraction >= done); done += share {
		s.visit(stretch.Moved(motion.Scale(done)), layers, removed, consider)
	}
	return first, found
}

// stretchLength balances looking at cells off the path against looking at the
// cells where stretches meet twice.
const stretchLength = 3 * fixed.One
