package asset_test

import (
	"fmt"

	"github.com/tickwell/tickwell/asset"
)

func Example() {
	arena, err := asset.ParseMap([]byte(`{
		"legend": {".": "ground", "#": "steel"},
		"rows": ["#.", ".."],
		"objects": [{"kind": "spawn", "team": 1, "x": 1, "y": 0}]
	}`))
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(arena.Tiles(arena.Rows))
	for _, object := range arena.Objects {
		team, err := object.Int("team")
		fmt.Println(object, team, err)
	}
	// Output:
	// [steel ground ground ground]
	// spawn at x=1, y=0 1 <nil>
}
