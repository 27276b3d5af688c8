package player

import (
	"slices"

	"github.com/tickwell/tickwell/sim"
)

// maxQueuedEvents bounds the bytes of events that a view has not collected.
const maxQueuedEvents = 256 << 10

// eventFilter lets each event through once, however often rollback runs its
// tick and wherever it moves it.
type eventFilter struct {
	rules *sim.Rules
	seat  sim.Seat
	// ownOnly predicts just the seat's own events, as state sync must.
	ownOnly bool
	// queue is what the view has yet to collect. Events of ticks before
	// mutedBefore stay out of it, so catching up is silent.
	queue       sim.Events
	mutedBefore sim.Tick
	confirmed   sim.Tick
	shown       shownEvents
}

func (f *eventFilter) enqueue(tick sim.Tick, event sim.Events) bool {
	if tick < f.mutedBefore || len(f.queue) > maxQueuedEvents {
		return false
	}
	f.queue = append(f.queue, event...)
	return true
}

// deliver passes on an event of a state's last step, if the seat may see it.
func (f *eventFilter) deliver(state sim.State, event sim.Events) bool {
	value := state.DecodeEvent(event)
	return value != nil && state.Shows(f.seat, value) && f.enqueue(state.Tick(), event)
}

// settle reports whether a certain event was shown already, as a prediction.
func (f *eventFilter) settle(event sim.Events) bool {
	bucket, at := f.shown.find(f.rules, event, true)
	if at >= 0 {
		f.shown.remove(bucket, at)
	}
	return at >= 0
}

func (f *eventFilter) confirm(state sim.State, events sim.Events) {
	// A repair runs confirmed ticks a second time.
	if state.Tick() <= f.confirmed {
		return
	}
	f.confirmed = state.Tick()
	for event := range f.rules.SplitEvents(events) {
		if !f.settle(event) {
			f.deliver(state, event)
		}
	}
}

func (f *eventFilter) predict(state sim.State, events sim.Events) {
	for event := range f.rules.SplitEvents(events) {
		if !f.rules.IsPredicted(event) || (f.ownOnly && !f.rules.OwnsEvent(event, f.seat)) {
			continue
		}
		if bucket, at := f.shown.find(f.rules, event, false); at >= 0 {
			(*bucket)[at].tick, (*bucket)[at].current = state.Tick(), true
		} else if f.deliver(state, event) {
			f.shown.add(shownEvent{event: event, hash: f.rules.HashEvent(event), tick: state.Tick(), current: true})
		}
	}
}

// rollBack starts a new prediction, which may emit the shown events again.
func (f *eventFilter) rollBack() {
	for _, bucket := range f.shown.buckets {
		for at := range bucket {
			bucket[at].current = false
		}
	}
}

// expire forgets events that were predicted for ticks before this one and never
// happened, so that they do not swallow a later one.
func (f *eventFilter) expire(before sim.Tick) {
	for index := range f.shown.buckets {
		bucket := &f.shown.buckets[index]
		for at, shown := range slices.Backward(*bucket) {
			if shown.tick < before {
				f.shown.remove(bucket, at)
			}
		}
	}
}
