// Package careless has a fault on each line that says which, and no others.
package careless

import (
	"cmp"
	"io/fs"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"sort"

	"github.com/tickwell/tickwell/internal/vet/testdata/helper"
	"github.com/tickwell/tickwell/sim"
	"github.com/tickwell/tickwell/sim/fixed"
)

type World struct {
	X      int32
	Speed  fixed.Num
	Scores [4]int32
	Random fixed.Rand
}

type Input struct{ Fire bool }

var Game = sim.Game[World, Input]{
	Name: "careless", Teams: []int{1, 1}, TickRate: 30,
	Load: func(fs.FS) (any, error) { loads++; return nil, nil },
	Init: func(world *World, _ *sim.Setup) {
		world.X = rand.Int32() // want fixed.Rand
	},
	Step:   step,
	NewBot: func(sim.Seat, *sim.Setup) sim.Bot[World, Input] { return bot{} },
}

var (
	loads   int
	prices  = map[string]int32{"a": 1}
	counter helper.Counter
	dice    = fixed.NewRand(1)
	sines   [8]int32
	skills                            = []func(*World){dash}
	clock   interface{ Read() int64 } = helper.Clock{}
)

func init() {
	sines[1] = int32(math.Sin(float64(loads))) // want floating
}

func dash(world *World) {
	go func() { world.X++ }() // want goroutine
}

func step(world *World, _ *sim.Frame, _ []Input) {
	world.X += int32(world.Speed.Float() * 1.5) // want floating
	world.Speed += fixed.Num(0.5 * 65536)
	for _, price := range prices { // want order
		world.X += price
	}
	for _, name := range slices.Sorted(maps.Keys(prices)) {
		world.X += prices[name]
	}
	for range maps.Values(prices) { // want order
	}
	delete(prices, "a") // want global
	helper.Calls = 0    // want global
	counter.Bump()      // want global
	dice.Below(6)       // want global
	world.X += int32(counter.Peek()) + sines[1] + helper.Twice(world.Random.Below(6)) + int32(clock.Read())
	world.X += rand.New(rand.NewPCG(1, 2)).Int32()
	sort.Slice(world.Scores[:], func(i, j int) bool { return i < j }) // want SortStableFunc
	slices.SortStableFunc(world.Scores[:], cmp.Compare)
	skills[0](world)
	if world.X < 0 {
		os.Exit(1) // want panic
	}
	//tickwell:allow since only a log reads it
	loads++
}

type bot struct{}

func (bot) Think(*World, sim.Tick) Input { return Input{Fire: rand.Float64() < 0.5} }
