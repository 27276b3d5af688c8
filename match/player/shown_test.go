package player

import (
	"testing"

	"github.com/tickwell/tickwell/sim"
)

type spark struct {
	Key  uint16 `sim:"key"`
	Tick sim.Tick
}

func TestThousandsOfPredictedEventsAreEachDeliveredOnce(t *testing.T) {
	const keys, ticks = 1000, 4
	rules, err := sim.Game[struct{}, uint8]{
		Name: "sparks", Teams: []int{1}, TickRate: 30, Events: []sim.EventKind{sim.Predicted[spark]()},
		Init: func(*struct{}, *sim.Setup) {},
		Step: func(_ *struct{}, frame *sim.Frame, _ []uint8) {
			for key := range uint16(keys) {
				sim.Emit(frame, spark{key, frame.Tick})
			}
		},
	}.Compile(nil)
	if err != nil {
		t.Fatal(err)
	}
	filter := eventFilter{rules: rules}
	for _, take := range []func(sim.State, sim.Events){filter.predict, filter.predict, filter.confirm} {
		filter.rollBack()
		state := rules.NewState(sim.Setup{})
		for range ticks {
			events, _ := state.Step(nil, nil, nil)
			take(state, events)
		}
	}
	delivered := 0
	for range rules.SplitEvents(filter.queue) {
		delivered++
	}
	if delivered != keys*ticks || filter.shown.count != 0 || len(filter.shown.buckets) < keys/crowdedBucket {
		t.Errorf("%d were delivered, and %d are left in %d buckets", delivered, filter.shown.count, len(filter.shown.buckets))
	}
}
