package main

import (
	"os"
	"path/filepath"

	"github.com/tickwell/tickwell/bench/internal/usage"
)

const buildTanks = "tickwell build games/tanks -o ../tanks"

// buildSteps run in a copy of the checkout. The modules are already downloaded.
var buildSteps = []step{
	{name: "with Go's and Tickwell's caches empty", command: buildTanks},
	{name: "again, with no change", command: buildTanks},
	{command: `printf '\nfunc init() { println("edited") }\n' >>games/tanks/view/menu.go`},
	{name: "after an edit to the view", command: buildTanks},
	{command: `printf 'id,speed\nint,float\n1,4.5\n' >games/tanks/content/tables/extra.csv`},
	{name: "after a new table", command: buildTanks},
}

func timeBuilds(checkout, scratch string) error {
	copied, caches := filepath.Join(scratch, "checkout"), filepath.Join(scratch, "caches")
	copying := step{command: "mkdir " + copied + " && git ls-files -z | xargs -0 cp --parents -t " + copied}
	if err := copying.run(checkout, new(usage.Costs)); err != nil {
		return err
	}
	for _, variable := range []string{"GOCACHE", "XDG_CACHE_HOME"} {
		if err := os.Setenv(variable, filepath.Join(caches, variable)); err != nil {
			return err
		}
	}
	usage.PrintHeading("tickwell build, of the tank game")
	var costs usage.Costs
	for at, each := range buildSteps {
		if err := each.run(copied, &costs); err != nil {
			return err
		}
		if each.name != "" {
			costs[at].Print(each.name)
		}
	}
	return nil
}
