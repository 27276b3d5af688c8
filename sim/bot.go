package sim

import (
	"fmt"
	"reflect"
)

// Bot plays a seat. It runs outside Step and its inputs are recorded like a
// player's, so it may keep memory of its own. It must not write to the world.
type Bot[World, Input any] interface {
	// Think returns the input for the tick after the world's, which is now. It
	// may not be called on every tick, as when a player drove for a while.
	Think(world *World, now Tick) Input
}

// Commander is a [Bot] that gives commands too.
type Commander[World any] interface {
	// Command follows each Think. It returns nil, or a value of a type in the game's
	// Commands. On a client that takes a round trip to show in the world, so a bot
	// should remember what it has asked for.
	Command(world *World, now Tick) any
}

// NewDriver is State.NewBot for a caller that passes on the bot's commands. Send gets
// each one encoded, unchecked and good until it returns. Commands says whether the
// bot is a [Commander].
func NewDriver(state State, seat Seat, send func(command []byte)) (driver Driver, commands bool) {
	return state.(driverMaker).newDriver(seat, send)
}

type driverMaker interface {
	newDriver(seat Seat, send func([]byte)) (Driver, bool)
}

func (s *typedState[World, Input]) newDriver(seat Seat, send func([]byte)) (Driver, bool) {
	if s.match.NewBot == nil {
		return nil, false
	}
	bot := s.match.NewBot(seat, s.Setup())
	commander, commands := bot.(Commander[World])
	return func(buf []byte, state State) []byte {
		world, now := s.worldOf(state), state.Tick()
		input := bot.Think(world, now)
		if commands && send != nil {
			if command := commander.Command(world, now); command != nil {
				send(s.match.rules.encodeCommand(command))
			}
		}
		return s.match.input.Append(buf, &input)
	}, commands
}

func (r *Rules) encodeCommand(command any) []byte {
	given := reflect.ValueOf(command)
	for kind, candidate := range r.commands[:r.openCommands] {
		if value := reflect.ValueOf(candidate.newValue()); value.Type().Elem() == given.Type() {
			value.Elem().Set(given)
			return candidate.encode([]byte{byte(kind)}, value.Interface())
		}
	}
	panic(fmt.Sprintf("sim: the bot's %T is not in the game's Commands; add it there, and return a value, not a pointer", command))
}
