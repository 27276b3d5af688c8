package grid

// Layers is a set of bits whose meanings are the game's, such as "stops tanks"
// and "stops shells". A query finds the tiles that share a bit with it.
type Layers uint8

// Tile is a piece of the map that never moves.
type Tile struct {
	// Box lies within one cell, and need not fill it.
	Box    Box
	Layers Layers
}

// TileID is a tile's place in the list given to [NewStatic].
type TileID int32

// TileSet holds one bit for each [TileID]. Keep a byte array in the game's
// state and slice it. List the tiles that can be destroyed first, and the array
// need cover only those. The nil TileSet is empty.
type TileSet []byte

// Has reports whether a tile is in the set.
func (s TileSet) Has(id TileID) bool {
	index := uint(id) / 8
	return index < uint(len(s)) && s[index]&(1<<(id%8)) != 0
}

// Add puts a tile in the set. It panics if the set is too short for it.
func (s TileSet) Add(id TileID) {
	s[id/8] |= 1 << (id % 8)
}
