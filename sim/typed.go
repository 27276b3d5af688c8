package sim

import "github.com/tickwell/tickwell/sim/layout"

type typedGame[World, Input any] struct {
	Game[World, Input]
	rules *Rules
	world *layout.Plan[World]
	input *layout.Plan[Input]
	zero  *World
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
	driver, _ := s.newDriver(seat, nil)
	return driver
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
	whole, setup, shows := s.worldOf(other), s.Setup(), s.match.Visible
	var visible func(entity any) bool
	if shows != nil && seat != NoSeat {
		visible = func(entity any) bool { return shows(whole, setup, seat, entity) }
	}
	s.match.world.Filter(s.world, whole, int(seat), visible)
	s.tick = other.Tick()
}

func (s *typedState[World, Input]) Shows(seat Seat, event any) bool {
	return s.match.Visible == nil || seat == NoSeat || s.match.Visible(s.world, s.Setup(), seat, event)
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

func (s *typedState[World, Input]) Clear() {
	s.match.world.Copy(s.world, s.match.zero)
	s.tick = 0
}

func (s *typedState[World, Input]) Interpolate(earlier, later State, tick Tick) {
	s.CopyFrom(earlier)
	s.Shift(earlier, later, float64(tick-earlier.Tick())/float64(later.Tick()-earlier.Tick()))
	s.tick = tick
}

func (s *typedState[World, Input]) Overlay(other State, seat Seat) {
	s.match.world.Overlay(s.world, s.worldOf(other), int(seat))
}

func (s *typedState[World, Input]) Claim(seat Seat, report func(command []byte)) {
	if hits := s.match.Hits; hits != nil {
		hits.claim(s.world, &s.match.frame, seat, report)
	}
}

func (s *typedState[World, Input]) Verify(seat Seat, command []byte) []byte {
	if s.match.Hits == nil {
		return nil
	}
	return s.match.Hits.verify(s.world, &s.match.frame, seat, command)
}
