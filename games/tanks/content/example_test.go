package content_test

import (
	"fmt"

	"github.com/tickwell/tickwell/games/tanks/content"
	"github.com/tickwell/tickwell/games/tanks/rules"
)

func Example() {
	tanks, err := rules.Game.Compile(content.Files)
	if err != nil {
		panic(err)
	}
	fmt.Println(tanks.Name, tanks.Teams)
	// Output: tanks [3 3]
}
