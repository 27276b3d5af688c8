package simtest_test

import (
	"fmt"

	"github.com/tickwell/tickwell/internal/arena"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/simtest"
)

func ExamplePlay() {
	rules, _ := arena.Game(300).Compile(nil)
	report := simtest.Play(simtest.Match{Rules: rules, Mode: match.Rollback, Seed: 1, Network: simtest.BadNetwork})
	fmt.Println(report.Err(), report.Replay.Summary.Ending, report.Replay.Summary.Tick)
	// Output: <nil> finished 300
}
