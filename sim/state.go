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

	// Filter makes this state the part of another that a seat may know.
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
}

// Driver is a Bot with the game's types hidden. It appends the encoded input
// for the tick after the state's.
type Driver func(buf []byte, state State) []byte

// AppendInput encodes an input, whose type must be the game's.
func AppendInput[Input any](buf []byte, rules *Rules, input Input) []byte {
	_, plan := findMessage[Input]([]message{rules.input}, "type parameters")
	return plan.Append(buf, &input)
}

type typedGame[World, Input any] struct {
	Game[World, Input]
	rules *Rules
	world *layout.Plan[World]
	input *layout.Plan[Input]
}

// typedMatch is the working memory that a state and its clones share.
type typedMatch[World, Input any] struct {
	*typedGame[World, Input]
	frame       Frame
	inputs      []Input
	checked     Input
	encoding    []byte
	eventValues []any
	advanced    *World
}

type typedState[World, Input any] struct {
	match *typedMatch[World, Input]
	world *World
	tick  Tick
}

func (g *typedGame[World, Input]) newState(setup *Setup) State {
	match := &typedMatch[World, Input]{
		typedGame: g, frame: Frame{Setup: setup, rules: g.rules}, inputs: make([]Input, len(setup.Players)),
	}
	state := &typedState[World, Input]{match: match, world: g.world.New()}
	g.Init(state.world, setup)
	return state
}

func (s *typedState[World, Input]) worldOf(other State) *World {
	return other.(*typedState[World, Input]).world
}

func (s *typedState[World, Input]) Tick() Tick    { return s.tick }
func (s *typedState[World, Input]) Setup() *Setup { return s.match.frame.Setup }
func (s *typedState[World, Input]) World() any    { return s.world }

func (s *typedState[World, Input]) Step(inputs [][]byte, presence []Presence, commands []Command) (Events, *Result) {
	match := s.match
	for seat := range match.inputs {
		if match.input.Decode(&match.inputs[seat], inputs[seat]) != nil {
			var neutral Input
			match.inputs[seat] = neutral
		}
	}
	s.tick++
	frame := &match.frame
	frame.Tick, frame.Presence, frame.commands = s.tick, presence, commands
	frame.events, frame.result = frame.events[:0], nil
	match.Step(s.world, frame, match.inputs)
	return frame.events, frame.result
}

func (s *typedState[World, Input]) CheckInput(input []byte) error {
	return s.match.rules.input.decode(&s.match.checked, input)
}

func (s *typedState[World, Input]) NewBot(seat Seat) Driver {
	if s.match.NewBot == nil {
		return nil
	}
	bot := s.match.NewBot(seat, s.Setup())
	return func(buf []byte, state State) []byte {
		input := bot.Think(s.worldOf(state), state.Tick())
		return s.match.input.Append(buf, &input)
	}
}

func (s *typedState[World, Input]) DecodeEvent(event Events) any {
	match := s.match
	if match.eventValues == nil {
		match.eventValues = newValues(match.rules.events)
	}
	value := match.eventValues[event[0]]
	if match.rules.events[event[0]].decode(value, event[1:]) != nil {
		return nil
	}
	return value
}

func (s *typedState[World, Input]) Clone() State {
	clone := &typedState[World, Input]{match: s.match, world: s.match.world.New()}
	clone.CopyFrom(s)
	return clone
}

func (s *typedState[World, Input]) CopyFrom(other State) {
	s.match.world.Copy(s.world, s.worldOf(other))
	s.tick = other.Tick()
}

func (s *typedState[World, Input]) Checksum() uint64 {
	return s.match.world.Checksum(s.world, &s.match.encoding)
}

func (s *typedState[World, Input]) Append(buf []byte) []byte {
	return s.match.world.Append(buf, s.world)
}

func (s *typedState[World, Input]) Decode(tick Tick, data []byte) error {
	s.tick = tick
	return s.match.world.Decode(s.world, data)
}

func (s *typedState[World, Input]) Diff(other State, limit int) []layout.Difference {
	return s.match.world.Diff(s.world, s.worldOf(other), limit)
}

func (s *typedState[World, Input]) Filter(other State, seat Seat) {
	s.match.world.Filter(s.world, s.worldOf(other), int(seat), func(entity any) bool {
		return s.match.Visible == nil || s.match.Visible(s.worldOf(other), s.Setup(), seat, entity)
	})
	s.tick = other.Tick()
}

func (s *typedState[World, Input]) Shows(seat Seat, event any) bool {
	return s.match.Visible == nil || s.match.Visible(s.world, s.Setup(), seat, event)
}

func (s *typedState[World, Input]) Advance(to Tick) {
	s.match.world.Advance(s.world, int(to-s.tick))
	s.tick = to
}

func (s *typedState[World, Input]) AppendDelta(buf []byte, base State) []byte {
	match := s.match
	if match.advanced == nil {
		match.advanced = match.world.New()
	}
	match.world.Copy(match.advanced, s.worldOf(base))
	match.world.Advance(match.advanced, int(s.tick-base.Tick()))
	return match.world.AppendDelta(buf, match.advanced, s.world)
}

func (s *typedState[World, Input]) ApplyDelta(to Tick, delta []byte) error {
	s.Advance(to)
	return s.match.world.ApplyDelta(s.world, delta)
}

func (s *typedState[World, Input]) Shift(from, to State, weight float64) {
	s.match.world.Shift(s.world, s.worldOf(from), s.worldOf(to), weight)
}
