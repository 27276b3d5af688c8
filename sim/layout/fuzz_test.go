package layout_test

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/tickwell/tickwell/internal/fuzztest"
	"github.com/tickwell/tickwell/sim"
	"github.com/tickwell/tickwell/sim/fixed"
	"github.com/tickwell/tickwell/sim/layout"
)

const crowdSize = 9

// fuzzedWorld has every kind of member, with padding between.
type fuzzedWorld struct {
	Flag   bool
	Wide   int64
	Level  int8                 `sim:"range=-3..3"`
	Crowd  sim.Pool[fuzzedUnit] `sim:"cap=9"`
	Grid   [2][3]uint16
	Hidden uint32 `sim:"secret"`
	Sides  [2]struct {
		Marks sim.Pool[[2]bool] `sim:"cap=2"`
		Ready bool
	}
}

type fuzzedUnit struct {
	Seat  sim.Seat  `sim:"owner"`
	Pos   fixed.Vec `sim:"rate=Vel"`
	Vel   fixed.Vec
	Slots [2]struct {
		Full  bool
		Count uint32 `sim:"range=0..99"`
	}
}

const (
	decodeState byte = iota
	applyDelta
	changeWorld
	stateActions
)

func changeAtRandom(plan *layout.Plan[fuzzedWorld], world *fuzzedWorld, random *rand.Rand) {
	for id := range world.Crowd.All() {
		if random.IntN(3) == 0 {
			world.Crowd.Remove(id)
		}
	}
	world.Crowd.Add(fuzzedUnit{})
	world.Crowd.Add(fuzzedUnit{})
	world.Sides[random.IntN(2)].Marks.Add([2]bool{true})
	plan.Randomize(world, random)
}

// FuzzStates gives a world snapshots and deltas. Taken or refused, they must leave it sound.
func FuzzStates(f *testing.F) {
	plan, err := layout.Compile[fuzzedWorld]()
	if err != nil {
		f.Fatal(err)
	}
	var seeds [][]byte
	random, world, base := rand.New(rand.NewPCG(1, 2)), plan.New(), plan.New()
	for range 8 {
		plan.Copy(base, world)
		changeAtRandom(plan, world, random)
		seeds = append(seeds, plan.AppendDelta([]byte{applyDelta}, plan.New(), world),
			fuzztest.Script(plan.Append([]byte{decodeState}, base), plan.AppendDelta([]byte{applyDelta}, base, world), []byte{changeWorld}))
	}
	fuzztest.Target{Seeds: seeds, Mutations: 1000, Check: func(t *testing.T, data []byte) {
		world, before := plan.New(), plan.New()
		for action, body := range fuzztest.Steps(data, stateActions, 8) {
			switch plan.Copy(before, world); action {
			case decodeState:
				if plan.Decode(world, body) == nil && !bytes.Equal(plan.Append(nil, world), body) {
					t.Fatalf("%x decodes, and encodes as %x", body, plan.Append(nil, world))
				}
			case applyDelta:
				plan.Advance(world, len(body))
				_ = plan.ApplyDelta(world, body)
			default:
				changeAtRandom(plan, world, rand.New(rand.NewPCG(uint64(len(body)), 0)))
			}
			checkSound(t, plan, world, before)
			shown := plan.New()
			plan.Filter(shown, world, 1, func(entity any) bool { _, isUnit := entity.(*fuzzedUnit); return !isUnit })
			plan.Overlay(shown, before, 0)
			plan.Shift(shown, before, world, 0.5)
			checkSound(t, plan, shown, world)
		}
	}}.Run(f)
}

func checkSound(t *testing.T, plan *layout.Plan[fuzzedWorld], world, other *fuzzedWorld) {
	encoding, again := plan.Append(nil, world), plan.New()
	if err := plan.Decode(again, encoding); err != nil {
		t.Fatalf("the world's own encoding, %x: %v", encoding, err)
	}
	if same := bytes.Equal(encoding, plan.Append(nil, other)); same != (len(plan.Diff(world, other, 1)) == 0) {
		t.Fatalf("the encodings are the same: %v, and the differences are %v", same, plan.Diff(world, other, 1))
	}
	plan.Copy(again, other)
	if err := plan.ApplyDelta(again, plan.AppendDelta(nil, other, world)); err != nil || !bytes.Equal(plan.Append(nil, again), encoding) {
		t.Fatalf("a delta leaves %v different: %v", plan.Diff(again, world, 3), err)
	}
	count, inRange := 0, world.Level >= -3 && world.Level <= 3
	for id, unit := range world.Crowd.All() {
		count, inRange = count+1, inRange && max(unit.Slots[0].Count, unit.Slots[1].Count) <= 99
		if world.Crowd.Get(id) != unit {
			t.Fatalf("the pool does not find its own %x", id)
		}
	}
	if err := plan.Check(world); count != world.Crowd.Len() || inRange != (err == nil) {
		t.Fatalf("the pool has %d and counts %d; all is in range: %v, and Check gives %v", count, world.Crowd.Len(), inRange, err)
	}
	for plan.Copy(again, world); again.Crowd.Add(fuzzedUnit{}) != 0; {
		count++
	}
	if count != crowdSize {
		t.Fatalf("the pool is full with %d", count)
	}
}
