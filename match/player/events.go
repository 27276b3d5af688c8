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
	// shown are the predicted events that no confirmed tick has accounted for.
	// Those past its length are kept for their buffers.
	shown []shownEvent
}

type shownEvent struct {
	event sim.Events
	tick  sim.Tick
	// current is true if the present prediction has emitted it.
	current bool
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
	at := f.find(event, true)
	if at >= 0 {
		f.remove(at)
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
		at := f.find(event, false)
		if at < 0 && f.deliver(state, event) {
			at = len(f.shown)
			f.shown = slices.Grow(f.shown, 1)[:at+1]
			f.shown[at].event = append(f.shown[at].event[:0], event...)
		}
		if at >= 0 {
			f.shown[at].tick, f.shown[at].current = state.Tick(), true
		}
	}
}

func (f *eventFilter) find(event sim.Events, includeCurrent bool) int {
	for at := range f.shown {
		if shown := &f.shown[at]; (includeCurrent || !shown.current) && f.rules.SameEvent(shown.event, event) {
			return at
		}
	}
	return -1
}

func (f *eventFilter) remove(at int) {
	spare, last := f.shown[at], len(f.shown)-1
	copy(f.shown[at:], f.shown[at+1:])
	f.shown[last] = spare
	f.shown = f.shown[:last]
}

// rollBack starts a new prediction, which may emit the shown events again.
func (f *eventFilter) rollBack() {
	for at := range f.shown {
		f.shown[at].current = false
	}
}

// expire forgets events that were predicted for ticks before this one and never
// happened, so that they do not swallow a later one.
func (f *eventFilter) expire(before sim.Tick) {
	for at, shown := range slices.Backward(f.shown) {
		if shown.tick < before {
			f.remove(at)
		}
	}
}
