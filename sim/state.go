package sim

import "github.com/tickwell/tickwell/sim/layout"

// State is one copy of a match's world, with the game's types hidden. Rooms,
// clients and tests drive it; rules never see it. The States given to its
// methods must be of the same match. Use a State and its clones from one
// goroutine.
type State interface {
	// Tick is the number of steps that led to this state.
	Tick() Tick
	// Setup is the match's setup, with its content.
	Setup() *Setup
	// World returns a pointer to the game's world.
	World() any

	// Step runs one tick. Inputs holds each seat's encoded input, where an empty
	// one is neutral. The events are good until the next step of this state or
	// a clone, and the result is nil while the match goes on.
	Step(inputs [][]byte, presence []Presence, commands []Command) (Events, *Result)
	// CheckInput returns an error if input is malformed or outside its ranges.
	CheckInput(input []byte) error
	// NewBot returns the game's bot for a seat, or nil if it has none.
	NewBot(seat Seat) Driver
	// DecodeEvent returns a pointer to one event's value, which is good until
	// the next call, or nil if the event is malformed.
	DecodeEvent(event Events) any

	// Clone returns a new copy.
	Clone() State
	// CopyFrom makes this state equal to another.
	CopyFrom(other State)
	// Checksum is the same on every processor for equal worlds.
	Checksum() uint64
	// Append encodes the world.
	Append(buf []byte) []byte
	// Decode makes this the encoded world, at a tick.
	Decode(tick Tick, data []byte) error
	// Diff lists up to limit fields that differ from another state's.
	Diff(other State, limit int) []layout.Difference

	// Clear makes this the zero world of tick 0, the base of a first delta.
	Clear()
	// Filter makes this state the part of another that a seat may know. NoSeat
	// may know all but the secrets.
	Filter(other State, seat Seat)
	// Shows reports whether a seat may know of an event from DecodeEvent.
	Shows(seat Seat, event any) bool
	// Advance moves this state to a tick, changing only fields tagged rate.
	Advance(to Tick)
	// AppendDelta appends what turns base, advanced to this state's tick, into
	// this state.
	AppendDelta(buf []byte, base State) []byte
	// ApplyDelta turns the base of a delta into the state of a tick.
	ApplyDelta(to Tick, delta []byte) error
	// Shift adds (to - from) x weight to the smooth fields, for drawing.
	Shift(from, to State, weight float64)
	// Interpolate makes this the earlier state, with its smooth fields as they
	// were on a tick between the two.
	Interpolate(earlier, later State, tick Tick)
	// Overlay replaces the entities that a seat owns with its own in another state.
	Overlay(other State, seat Seat)

	// Claim reports each hit that a seat sees in this state, as a command that
	// is good until report returns.
	Claim(seat Seat, report func(command []byte))
	// Verify checks such a command against this state, and returns the command
	// to enter in a frame, or nil.
	Verify(seat Seat, command []byte) []byte
}

// Driver is a Bot with the game's types hidden. It appends the encoded input
// for the tick after the state's.
type Driver func(buf []byte, state State) []byte

// AppendInput encodes an input, whose type must be the game's.
func AppendInput[Input any](buf []byte, rules *Rules, input Input) []byte {
	_, plan := findMessage[Input]([]message{rules.input}, "type parameters")
	return plan.Append(buf, &input)
}
