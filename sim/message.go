package sim

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"

	"github.com/tickwell/tickwell/sim/layout"
)

// maxMessageKinds is set by the byte that names an event's or a command's kind.
// One is kept for the Hit.
const maxMessageKinds = math.MaxUint8

// MaxMessageSize bounds the encoding of an event or a command.
const MaxMessageSize = 1024

// message is the type of an input, a command or an event, with the type hidden.
type message interface {
	size() int
	signature() uint64
	keyMask() []byte
	secretMask() []byte
	ownerOffsets() []int
	name() string
	random(buf []byte, random *rand.Rand) []byte
	encode(buf []byte, value any) []byte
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

func (m *messageOf[T]) signature() uint64   { return m.plan.Signature() }
func (m *messageOf[T]) keyMask() []byte     { return m.plan.KeyMask() }
func (m *messageOf[T]) secretMask() []byte  { return m.plan.SecretMask() }
func (m *messageOf[T]) ownerOffsets() []int { return m.plan.OwnerOffsets() }
func (m *messageOf[T]) name() string        { return reflect.TypeFor[T]().Name() }
func (m *messageOf[T]) newValue() any       { return new(T) }

func (m *messageOf[T]) encode(buf []byte, value any) []byte { return m.plan.Append(buf, value.(*T)) }

func (m *messageOf[T]) random(buf []byte, random *rand.Rand) []byte {
	var value T
	m.plan.Randomize(&value, random)
	return m.plan.Append(buf, &value)
}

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
	panic(fmt.Sprintf("sim: %T is not in the game's %s; add it there, and pass a value, not a pointer", zero, list))
}

func newValues(kinds []message) []any {
	values := make([]any, len(kinds))
	for i, kind := range kinds {
		values[i] = kind.newValue()
	}
	return values
}

// keyOf returns the mask of the bytes that identify a message; never nil.
func keyOf(kind message) []byte {
	if mask := kind.keyMask(); slices.Contains(mask, 0xff) {
		return mask
	}
	return slices.Repeat([]byte{0xff}, kind.size())
}

// sameKey compares two messages that start with their kind.
func sameKey(key, first, second []byte) bool {
	if first[0] != second[0] {
		return false
	}
	for i, mask := range key {
		if (first[1+i]^second[1+i])&mask != 0 {
			return false
		}
	}
	return true
}
