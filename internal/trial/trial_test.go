//go:build linux

package trial

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime/debug"
	"testing"
	"time"

	"github.com/tickwell/tickwell/internal/arena"
	"github.com/tickwell/tickwell/sim"
)

// These are the lengths of matches whose rules overflow the stack: at once, and after as
// long as it takes with the usual limit of a gigabyte.
const poisoned, slowlyPoisoned = 666, 667

var suite = Suite{Rules: func() *sim.Rules {
	game := arena.Game(1 << 20)
	step := game.Step
	game.Step = func(world *arena.World, frame *sim.Frame, inputs []arena.Input) {
		step(world, frame, inputs)
		if seconds := SecondsOf(frame.Settings); (seconds == poisoned || seconds == slowlyPoisoned) && frame.Tick == arena.TickRate {
			time.Sleep(time.Duration(seconds-poisoned) * time.Second)
			debug.SetMaxStack(1 << 20)
			world.Score[0] = recurse()
		} else if int(frame.Tick) >= seconds*arena.TickRate {
			frame.Finish(sim.Result{Winner: int(world.Random.Below(2))})
		}
	}
	return arena.Rules(game)
}}

func recurse() int32 { return 1 + recurse() } //nolint:staticcheck // That is the point.

func TestMain(m *testing.M) {
	suite.RunChild()
	m.Run()
}

func expectTargets(t *testing.T, run func(dir string) ([]Figure, error)) {
	t.Parallel()
	dir := t.TempDir()
	figures, err := run(dir)
	if err != nil {
		t.Error(err)
	}
	for _, figure := range figures {
		if t.Log(figure); !figure.Timed && !figure.Met() {
			t.Fail()
		}
	}
	logs, _ := filepath.Glob(filepath.Join(dir, "*.log"))
	for _, path := range logs {
		text, _ := os.ReadFile(path)
		if t.Failed() || bytes.Contains(text, []byte("DATA RACE")) {
			t.Errorf("%s:\n%s", filepath.Base(path), text[max(0, len(text)-2500):])
		}
	}
}

func TestClusterGivesEveryMatchOneResult(t *testing.T) {
	expectTargets(t, func(dir string) ([]Figure, error) { return suite.Cluster(dir, 6, 3*time.Second) })
}

func TestMatchesOutliveKills(t *testing.T) {
	expectTargets(t, func(dir string) ([]Figure, error) { return suite.Crashes(dir, 4, 4, 3*time.Second) })
}

func TestRulesPatchRefusesNoJoin(t *testing.T) {
	expectTargets(t, func(dir string) ([]Figure, error) { return suite.Patch(dir, 4, time.Second) })
}
