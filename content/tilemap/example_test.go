package tilemap_test

import (
	"fmt"

	"github.com/tickwell/tickwell/content/tilemap"
)

func Example() {
	drawing, err := tilemap.Decode("duel.csv", []byte(`[legend]
symbol,tile,object,team
.,ground
#,steel
S,ground,spawn,1

[layer]
#,#,#,#
#,.,S,#
`))
	if err != nil {
		fmt.Println(err)
		return
	}
	spawn := drawing.Map.Objects[0]
	fmt.Println(drawing.Map.Rows)
	fmt.Println(spawn, "is drawn in", drawing.Where(spawn.X, spawn.Y))
	// Output:
	// [#### #..#]
	// spawn at x=2, y=1 is drawn in duel.csv: C9
}
