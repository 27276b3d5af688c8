package grid_test

import (
	"fmt"

	"github.com/tickwell/tickwell/sim/fixed"
	"github.com/tickwell/tickwell/sim/grid"
)

func Example() {
	const solid grid.Layers = 1
	level, err := grid.NewStatic(8, 8, []grid.Tile{{Box: grid.Cell{X: 3}.Box(), Layers: solid}})
	if err != nil {
		panic(err)
	}
	var world struct{ Broken [1]byte }
	broken := grid.TileSet(world.Broken[:])

	hero := grid.Cell{}.Box()
	dash := fixed.Vec{X: 5 * fixed.One}
	fmt.Println("with the wall:", level.Slide(hero, dash, solid, broken))

	if hit, found := level.Sweep(hero, dash, solid, broken); found {
		broken.Add(hit.Tile)
	}
	fmt.Println("without it:", level.Slide(hero, dash, solid, broken))
	// Output:
	// with the wall: (2, 0)
	// without it: (5, 0)
}

func ExampleMoving() {
	var index grid.Moving[uint32]
	index.Reset() // at the start of each tick
	index.Insert(9, grid.Cell{X: 1}.Box())
	index.Insert(7, grid.Cell{X: 500}.Box())
	index.Insert(4, grid.Cell{X: 2}.Box())

	blast := grid.Around(fixed.Vec{}, 3*fixed.One)
	fmt.Println(index.AppendOverlapping(nil, blast))
	// Output: [4 9]
}
