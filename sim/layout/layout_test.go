package layout_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unsafe"

	"github.com/tickwell/tickwell/sim"
	"github.com/tickwell/tickwell/sim/fixed"
	"github.com/tickwell/tickwell/sim/layout"
)

type tank struct {
	Seat   sim.Seat  `sim:"owner"`
	Pos    fixed.Vec `sim:"rate=Vel,smooth=2"`
	Vel    fixed.Vec
	Turret fixed.Angle `sim:"smooth"`
	Hidden bool
	ammo   [3]int16
	plan   uint32 `sim:"secret"`
}

type squad struct {
	Flag  int8
	Mines sim.Pool[struct{ X, Y uint8 }] `sim:"cap=5"`
}

type padded struct {
	Small uint8
	Large int64
}

type world struct {
	Clock  uint8
	Tanks  sim.Pool[tank] `sim:"cap=8"`
	Squads [2]squad
	Padded [3]padded
	bricks [40]uint64
	Random fixed.Rand
	Traps  sim.Pool[int32] `sim:"cap=3,secret"`
}

func compile[T any](t *testing.T) *layout.Plan[T] {
	t.Helper()
	plan, err := layout.Compile[T]()
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

// stir makes a few random changes of every kind.
func stir(value *world, random *rand.Rand) {
	for range random.IntN(6) {
		switch random.IntN(7) {
		case 0:
			value.Tanks.Add(tank{Seat: sim.Seat(random.IntN(3)), Vel: fixed.Vec{X: fixed.Num(random.Int64())}, plan: 9})
		case 1:
			value.Squads[random.IntN(2)].Mines.Add(struct{ X, Y uint8 }{uint8(random.Uint32()), 0})
		case 2:
			value.bricks[random.IntN(40)] ^= 1 << random.IntN(64)
		case 3:
			value.Padded[random.IntN(3)].Large = random.Int64() - random.Int64()
		case 4:
			value.Clock += uint8(random.Uint32())
		default:
			for id, each := range value.Tanks.All() {
				each.Hidden, each.ammo[random.IntN(3)] = random.IntN(2) == 0, int16(random.Uint32())
				if random.IntN(4) == 0 {
					value.Tanks.Remove(id)
				}
			}
		}
	}
}

func TestCopyEncodeDeltaAndDiffAgree(t *testing.T) {
	plan := compile[world](t)
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		value, base, other := plan.New(), plan.New(), plan.New()
		for range 12 {
			stir(other, random)
			stir(value, random)
			encoding := plan.Append(nil, value)
			same := func(how string, got *world, err error) {
				if differences := plan.Diff(got, value, 3); err != nil || len(differences) > 0 || !bytes.Equal(plan.Append(nil, got), encoding) {
					t.Fatalf("seed %d: %s gives %v, %v", seed, how, differences, err)
				}
				if got.Tanks.Len() != value.Tanks.Len() {
					t.Fatalf("seed %d: %s gives %d tanks of %d", seed, how, got.Tanks.Len(), value.Tanks.Len())
				}
			}
			equal := bytes.Equal(plan.Append(nil, base), encoding)
			delta := plan.AppendDelta([]byte{0xff}, base, value)[1:]
			if (len(delta) == 0) != equal || (len(plan.Diff(base, value, 1)) == 0) != equal {
				t.Fatalf("seed %d: equal is %v, and the delta has %d bytes", seed, equal, len(delta))
			}
			same("a delta", base, plan.ApplyDelta(base, delta))
			switch random.IntN(3) {
			case 0:
				plan.Copy(other, value)
				same("a copy", other, nil)
			case 1:
				same("decoding", other, plan.Decode(other, encoding))
			default:
				same("a delta from an unrelated value", other, plan.ApplyDelta(other, plan.AppendDelta(nil, other, value)))
			}
			if plan.Copy(base, other); other.Tanks.Add(tank{}) != base.Tanks.Add(tank{}) {
				t.Fatalf("seed %d: equal pools give different ids", seed)
			}
		}
	}
}

func TestDamagedBytesAreRefusedOrGiveAUsableValue(t *testing.T) {
	plan := compile[world](t)
	random := rand.New(rand.NewPCG(1, 0))
	value, target, refused := plan.New(), plan.New(), 0
	for range 5000 {
		stir(value, random)
		for _, read := range []struct {
			data  []byte
			apply func(*world, []byte) error
		}{{plan.Append(nil, value), plan.Decode}, {plan.AppendDelta(nil, plan.New(), value), plan.ApplyDelta}} {
			if len(read.data) == 0 {
				continue
			}
			read.data[len(read.data)-1-random.IntN(min(len(read.data), 200))] ^= 1 << random.IntN(8)
			if read.apply(target, read.data[:len(read.data)-random.IntN(2)]) != nil {
				refused++
			}
			if err := plan.Decode(plan.New(), plan.Append(nil, target)); err != nil {
				t.Fatalf("the value is unusable afterwards: %v", err)
			}
		}
	}
	if refused < 5000 {
		t.Errorf("only %d of 10,000 were refused, though half were cut short", refused)
	}
}

func TestEncodingIsLittleEndianAndChecksumIgnoresPadding(t *testing.T) {
	plan := compile[padded](t)
	clean, dirty := padded{Small: 1, Large: -2}, padded{Small: 1, Large: -2}
	*(*byte)(unsafe.Add(unsafe.Pointer(&dirty), 2)) = 0xaa
	if got := fmt.Sprintf("%x", plan.Append(nil, &dirty)); got != "01feffffffffffffff" {
		t.Errorf("the encoding is %s", got)
	}
	var scratch []byte
	if plan.Checksum(&clean, &scratch) != plan.Checksum(&dirty, &scratch) || len(plan.AppendDelta(nil, &clean, &dirty)) > 0 {
		t.Error("padding counts")
	}
	if dirty.Large++; plan.Checksum(&clean, &scratch) == plan.Checksum(&dirty, &scratch) {
		t.Error("a field does not count")
	}
}

func TestDiffNamesFieldsInTheirOwnTerms(t *testing.T) {
	plan := compile[world](t)
	first, second := plan.New(), plan.New()
	for range 3 {
		first.Tanks.Add(tank{Pos: fixed.Vec{X: fixed.Ratio(165, 4)}})
	}
	plan.Copy(second, first)
	for id, each := range second.Tanks.All() {
		if id.Slot() == 2 {
			each.Pos.X, each.ammo[1] = fixed.Ratio(83, 2), -1
		}
	}
	second.Squads[1].Mines.Add(struct{ X, Y uint8 }{})
	want := "[{Tanks[2].Pos.X 41.25 41.5} {Tanks[2].ammo[1] 0 -1} {Squads[1].Mines[0] absent (generation 0) present (generation 1)}]"
	if got := fmt.Sprint(plan.Diff(first, second, 10)); got != want {
		t.Errorf("got %s", got)
	}
}

func TestFilterLeavesNoTraceOfWhatIsHidden(t *testing.T) {
	plan := compile[world](t)
	filtered := func(hiddenHistory int) []byte {
		value, shown := plan.New(), plan.New()
		value.Tanks.Add(tank{Seat: 1, Hidden: true, plan: uint32(hiddenHistory)})
		for range hiddenHistory {
			value.Tanks.Remove(value.Tanks.Add(tank{}))
			value.Traps.Add(4)
		}
		value.Tanks.Add(tank{Seat: 2, Hidden: true, Turret: fixed.Angle(hiddenHistory)})
		value.Random = fixed.NewRand(uint64(hiddenHistory))
		plan.Filter(shown, value, 1, func(entity any) bool {
			each, isTank := entity.(*tank)
			return !isTank || !each.Hidden
		})
		if shown.Tanks.Len() != 1 {
			t.Errorf("the owner sees %d tanks, want its own", shown.Tanks.Len())
		}
		return plan.Append(nil, shown)
	}
	if !bytes.Equal(filtered(0), filtered(7)) {
		t.Error("what is hidden changes the filtered encoding")
	}
}

func TestSteadyMotionAddsNothingToADelta(t *testing.T) {
	plan := compile[world](t)
	base, later := plan.New(), plan.New()
	id := base.Tanks.Add(tank{Pos: fixed.Vec{X: 100}, Vel: fixed.Vec{X: 7, Y: -3}})
	plan.Copy(later, base)
	later.Tanks.Get(id).Pos = fixed.Vec{X: 135, Y: -15}
	if plan.Advance(base, 5); len(plan.AppendDelta(nil, base, later)) != 0 {
		t.Errorf("the advanced tank is at %v", base.Tanks.Get(id).Pos)
	}
}

func TestShiftBlendsTheShortWayAndSkipsJumpsAndStrangers(t *testing.T) {
	plan := compile[world](t)
	from, to, drawn := plan.New(), plan.New(), plan.New()
	mover, replaced := from.Tanks.Add(tank{Turret: 65500}), from.Tanks.Add(tank{})
	plan.Copy(to, from)
	*to.Tanks.Get(mover) = tank{Pos: fixed.Vec{X: fixed.FromInt(1), Y: fixed.FromInt(3)}, Turret: 100}
	to.Tanks.Remove(replaced)
	stranger := to.Tanks.Add(tank{Pos: fixed.Vec{X: 50}})
	plan.Copy(drawn, to)
	plan.Shift(drawn, to, from, 0.5)
	if got := fmt.Sprint(drawn.Tanks.Get(mover).Pos.X, drawn.Tanks.Get(mover).Pos.Y, drawn.Tanks.Get(mover).Turret); got != "0.5 3 32" {
		t.Errorf("the mover is drawn at %s", got)
	}
	if drawn.Tanks.Get(stranger).Pos.X != 50 {
		t.Error("a new entity was blended with its slot's last")
	}
}

func TestOverlayReplacesOwnEntitiesAndKeepsTheOthers(t *testing.T) {
	plan := compile[world](t)
	remote, predicted := plan.New(), plan.New()
	remote.Tanks.Add(tank{Seat: 1, Turret: 1})
	remote.Tanks.Add(tank{Seat: 2, Turret: 2})
	remote.Tanks.Add(tank{Seat: 1, Turret: 3})
	predicted.Tanks.Add(tank{Seat: 1, Turret: 10})
	predicted.Tanks.Add(tank{Seat: 1, Turret: 20})
	plan.Overlay(remote, predicted, 1)
	var turrets []fixed.Angle
	for _, each := range remote.Tanks.All() {
		turrets = append(turrets, each.Turret)
	}
	if got := fmt.Sprint(turrets, remote.Tanks.Len()); got != "[10 2 20] 3" {
		t.Errorf("got %s", got)
	}
}

func refusal[T any]() error {
	_, err := layout.Compile[T]()
	return err
}

func TestBadTypesAreRefusedWithTheirPath(t *testing.T) {
	type Deep struct {
		Units sim.Pool[struct{ Stats [2]struct{ speed float32 } }] `sim:"cap=2"`
	}
	type Nested struct {
		Outer sim.Pool[squad] `sim:"cap=2"`
	}
	for want, err := range map[string]error{
		"Deep.Units[].Stats[].speed: floats": refusal[Deep](),
		"Nested.Outer[].Mines: an entity":    refusal[Nested](),
		".M: a map":                          refusal[struct{ M map[int8]int8 }](),
		".P: a pointer":                      refusal[struct{ P *int8 }](),
		".I: an interface":                   refusal[struct{ I any }](),
		".N: the size of int":                refusal[struct{ N int }](),
		".S: a slice":                        refusal[struct{ S []int8 }](),
		".F: func() is not allowed":          refusal[struct{ F func() }](),
		".P: a pool needs its capacity":      refusal[struct{ P sim.Pool[int8] }](),
		`.X: "secert" is not a tag`: refusal[struct {
			X int8 `sim:"secert"`
		}](),
		`.X: in the tag: "300" is not a uint8`: refusal[struct {
			X uint8 `sim:"range=0..300"`
		}](),
		".X: rate=V must name": refusal[struct {
			X int8 `sim:"rate=V"`
		}](),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCheckReadsRangesInTheFieldsOwnTerms(t *testing.T) {
	type input struct {
		Stick fixed.Vec `sim:"range=-1..1.5"`
	}
	plan := compile[input](t)
	if err := plan.Check(&input{fixed.Vec{X: fixed.FromInt(-1), Y: fixed.Ratio(3, 2)}}); err != nil {
		t.Error(err)
	}
	if err := plan.Check(&input{fixed.Vec{Y: fixed.FromInt(2)}}); fmt.Sprint(err) != "Stick.Y is 2, outside its range -1..1.5" {
		t.Errorf("got %v", err)
	}
}

func Example() {
	type Ball struct{ X, Y int16 }
	plan, _ := layout.Compile[Ball]()
	before, after := Ball{X: 10, Y: 20}, Ball{X: 10, Y: 21}
	fmt.Println(plan.Append(nil, &after), len(plan.AppendDelta(nil, &before, &after)), plan.Diff(&before, &after, 1))
	// Output: [10 0 21 0] 2 [{Y 20 21}]
}
