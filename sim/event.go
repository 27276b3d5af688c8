package sim

import (
	"iter"
	"slices"
)

// EventKind declares a type of event in Game.Events.
type EventKind struct {
	compile   func() (message, error)
	predicted bool
}

// Predicted declares an event that the view gets as soon as a client predicts
// it, such as a shot. Rollback may move it to another tick; it is still
// delivered once, provided that its fields tagged key are the same. With no key
// tag, all of its fields are the key.
func Predicted[T any]() EventKind { return EventKind{compile: compileMessage[T], predicted: true} }

// Confirmed declares an event that the view gets only when it is certain, such
// as a kill.
func Confirmed[T any]() EventKind { return EventKind{compile: compileMessage[T]} }

// Emit sends an event to the view, without its fields tagged secret.
func Emit[T any](f *Frame, event T) {
	kind, plan := findMessage[T](f.rules.events, "Events")
	f.events = plan.Append(append(f.events, kind), &event)
	secrets := f.rules.eventSecrets[kind]
	for i, mask := range secrets {
		f.events[len(f.events)-len(secrets)+i] &^= mask
	}
}

// Events is a run of encoded events. Each is a byte for its kind and then the
// encoding of its type.
type Events []byte

// SplitEvents yields each event of a run, and stops where one is malformed.
func (r *Rules) SplitEvents(events Events) iter.Seq[Events] {
	return func(yield func(Events) bool) {
		for len(events) > 0 && int(events[0]) < len(r.events) {
			size := 1 + r.events[events[0]].size()
			if size > len(events) || !yield(events[:size]) {
				return
			}
			events = events[size:]
		}
	}
}

// IsPredicted reports whether an event's kind was declared with Predicted.
func (r *Rules) IsPredicted(event Events) bool { return r.eventKeys[event[0]] != nil }

// SameEvent reports whether two predicted events have the same kind and key.
func (r *Rules) SameEvent(first, second Events) bool {
	return sameKey(r.eventKeys[first[0]], first, second)
}

// HashEvent is equal for events that are the SameEvent.
func (r *Rules) HashEvent(event Events) uint32 {
	// FNV-1a, with its high half folded down for those who use only the low bits.
	const offset, prime = 2166136261, 16777619
	hash := offset ^ uint32(event[0])
	for i, mask := range r.eventKeys[event[0]] {
		hash = (hash ^ uint32(event[1+i]&mask)) * prime
	}
	return hash ^ hash>>16
}

// OwnsEvent reports whether one of an event's fields tagged owner holds a seat.
func (r *Rules) OwnsEvent(event Events, seat Seat) bool {
	return slices.ContainsFunc(r.eventOwners[event[0]], func(offset int) bool { return event[1+offset] == byte(seat) })
}
