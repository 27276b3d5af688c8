package server_test

import (
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/tickwell/tickwell/sim"
	"github.com/tickwell/tickwell/sim/fixed"
)

// The files in testdata/format-1 were recorded with this game, so it must never change.

type frozenWorld struct {
	Random  fixed.Rand
	Shouted uint16
	Sparks  sim.Pool[frozenSpark] `sim:"cap=4"`
	Walked  [2]fixed.Num
}

type frozenSpark struct {
	Lit bool
	Pos fixed.Vec
}

type frozenInput struct {
	Pace int8 `sim:"range=0..3"`
}

type frozenShout struct{ Loudness uint16 }

// A frozen match whose settings are not empty ends at frozenLength, won by team 1.
const frozenLength = 12

var frozenContent = fstest.MapFS{"stride": {Data: []byte("1.5")}}

var frozenGame = sim.Game[frozenWorld, frozenInput]{
	Name: "frozen", Teams: []int{1, 1}, TickRate: 10, Commands: []sim.CommandKind{sim.Accept[frozenShout]()},
	Load: func(files fs.FS) (any, error) {
		text, _ := fs.ReadFile(files, "stride")
		stride, err := fixed.Parse(string(text))
		return &stride, err
	},
	Init: func(world *frozenWorld, setup *sim.Setup) { world.Random = fixed.NewRand(setup.Seed) },
	Step: func(world *frozenWorld, frame *sim.Frame, inputs []frozenInput) {
		for _, shout := range sim.Commands[frozenShout](frame) {
			world.Shouted += shout.Loudness
		}
		for seat, input := range inputs {
			world.Walked[seat] += fixed.Num(input.Pace) * *sim.Content[fixed.Num](frame.Setup)
		}
		for id := range world.Sparks.All() {
			if world.Random.Below(3) == 0 {
				world.Sparks.Remove(id)
			}
		}
		world.Sparks.Add(frozenSpark{Lit: true, Pos: world.Random.Angle().Vec().Scale(world.Walked[0])})
		if len(frame.Settings) > 0 && frame.Tick == frozenLength {
			frame.Finish(sim.Result{Winner: 1})
		}
	},
}

func frozenRules(t *testing.T, content fs.FS) *sim.Rules {
	rules, err := frozenGame.Compile(content)
	if err != nil {
		t.Fatal(err)
	}
	// The usual version is a hash, which changes with the toolkit.
	rules.Version = "1"
	return rules
}
