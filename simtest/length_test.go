package simtest

import (
	"testing"
	"time"

	"github.com/tickwell/tickwell/sim"
)

func lengthFor[World any](t *testing.T) time.Duration {
	rules, err := sim.Game[World, uint8]{
		Name: "still", Teams: []int{1}, TickRate: 32, Init: func(*World, *sim.Setup) {}, Step: func(*World, *sim.Frame, []uint8) {},
	}.Compile(nil)
	if err != nil {
		t.Fatal(err)
	}
	return checkedLength(rules).Round(time.Second)
}

func TestLargerWorldsAreCheckedForLessTime(t *testing.T) {
	small, medium, large := lengthFor[[1 << 10]byte](t), lengthFor[[32 << 10]byte](t), lengthFor[[256 << 10]byte](t)
	if small != 30*time.Second || medium != 8*time.Second || large != 3*time.Second {
		t.Errorf("the lengths are %s, %s and %s", small, medium, large)
	}
}
