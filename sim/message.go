package sim

import (
	"fmt"
	"math"

	"github.com/tickwell/tickwell/sim/layout"
)

// maxMessageKinds is set by the byte that names an event's or a command's kind.
const maxMessageKinds = math.MaxUint8 + 1

// MaxMessageSize bounds the encoding of an event or a command.
const MaxMessageSize = 1024

// message is the type of an input, a command or an event, with the type hidden.
type message interface {
	size() int
	signature() uint64
	keyMask() []byte
	// newValue returns a pointer that decode can fill.
	newValue() any
	// decode also checks ranges.
	decode(value any, data []byte) error
}

type messageOf[T any] struct {
	plan *layout.Plan[T]
}

func compileMessage[T any]() (message, error) {
	plan, err := layout.Compile[T]()
	if err != nil {
		return nil, err
	}
	var zero T
	switch size, fixed := plan.Size(); {
	case !fixed:
		return nil, fmt.Errorf("%T: only the state can hold a pool", zero)
	case size > MaxMessageSize:
		return nil, fmt.Errorf("%T takes %d bytes, and the limit is %d", zero, size, MaxMessageSize)
	}
	return &messageOf[T]{plan: plan}, nil
}

func (m *messageOf[T]) size() int {
	size, _ := m.plan.Size()
	return size
}

func (m *messageOf[T]) signature() uint64 { return m.plan.Signature() }
func (m *messageOf[T]) keyMask() []byte   { return m.plan.KeyMask() }
func (m *messageOf[T]) newValue() any     { return new(T) }

func (m *messageOf[T]) decode(value any, data []byte) error {
	typed := value.(*T)
	if err := m.plan.Decode(typed, data); err != nil {
		return err
	}
	return m.plan.Check(typed)
}

// findMessage returns T's place in a game's list of events or commands.
func findMessage[T any](kinds []message, list string) (kind byte, plan *layout.Plan[T]) {
	for i, candidate := range kinds {
		if typed, ok := candidate.(*messageOf[T]); ok {
			return byte(i), typed.plan
		}
	}
	var zero T
	panic(fmt.Sprintf("sim: %T is not in the game's %s; add it there", zero, list))
}

func newValues(kinds []message) []any {
	values := make([]any, len(kinds))
	for i, kind := range kinds {
		values[i] = kind.newValue()
	}
	return values
}
