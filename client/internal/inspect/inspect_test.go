package inspect

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tickwell/tickwell/sim"
	"github.com/tickwell/tickwell/sim/fixed"
	"github.com/tickwell/tickwell/sim/layout"
)

type mood uint8

func (m mood) String() string { return [...]string{"calm", "cross"}[m] }

type unit struct {
	Pos  fixed.Vec
	mood mood
}

type world struct {
	units sim.Pool[unit] `sim:"cap=8"`
	Seed  uint64
	Cells [10_050]bool
}

func TestOpenBranchesAreShown(t *testing.T) {
	plan, err := layout.Compile[world]()
	if err != nil {
		t.Fatal(err)
	}
	shown := plan.New()
	gone := shown.units.Add(unit{})
	shown.units.Add(unit{Pos: fixed.Vec{X: fixed.One / 2}, mood: 1})
	shown.units.Remove(gone)
	shown.Seed, shown.Cells[10_049] = 1<<63+1, true

	var got strings.Builder
	for _, row := range Rows(shown, []string{"units", "units[1]", "Cells", "Cells[10000+10000]"}) {
		if !strings.HasSuffix(row.Path, "]") || row.Value != "false" {
			fmt.Fprintf(&got, "%d %s %s = %s\n", row.Depth, row.Path, row.Name, row.Value)
		}
	}
	const want = `0 units units = 1 of 8
1 units[1] [1] = {Pos: {X: 0.5, Y: 0}, mood: cross}
2 units[1].Pos Pos = {X: 0.5, Y: 0}
2 units[1].mood mood = cross
0 Seed Seed = 9223372036854775809
0 Cells Cells = [false, false, false, false, false, false, false, false, false, …]
1 Cells[0+10000] [0]…[9999] = ` + `
1 Cells[10000+10000] [10000]…[10049] = ` + `
2 Cells[10049] [10049] = true
`
	if got.String() != want {
		t.Errorf("the tree is:\n%s", got.String())
	}
}
