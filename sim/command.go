package sim

import (
	"errors"
	"iter"
)

// CommandKind declares a type of command in Game.Commands.
type CommandKind struct {
	compile func() (message, error)
}

// Accept declares a command: something that a player does once, such as picking
// a class. Unlike an input it is reliable, ordered, and in exactly one frame.
func Accept[T any]() CommandKind { return CommandKind{compile: compileMessage[T]} }

// Command is an encoded command and the seat that gave it.
type Command struct {
	Seat Seat
	// Data is a byte for the kind and then the encoding of its type. In a relay
	// room it is whatever the client sent.
	Data []byte
	// Join marks a player who takes the seat while the match runs. Data is then
	// what the player joined with.
	Join bool
}

// Commands yields this frame's commands of type T, in the order of arrival.
func Commands[T any](f *Frame) iter.Seq2[Seat, T] {
	return func(yield func(Seat, T) bool) {
		kind, plan := findMessage[T](f.rules.commands, "Commands")
		for _, command := range f.commands {
			if command.Join || len(command.Data) == 0 || command.Data[0] != kind {
				continue
			}
			value := Scratch[commandValue[T]](f)
			if plan.Decode(&value.decoded, command.Data[1:]) == nil && !yield(command.Seat, value.decoded) {
				return
			}
		}
	}
}

// Joins yields the seats that a new player takes on this tick, and the data that
// each joined with. Those who were there from the start are in Setup.Players.
func (f *Frame) Joins() iter.Seq2[Seat, []byte] {
	return func(yield func(Seat, []byte) bool) {
		for _, command := range f.commands {
			if command.Join && !yield(command.Seat, command.Data) {
				return
			}
		}
	}
}

// commandValue keeps a decoded command apart from a game's own scratch T.
type commandValue[T any] struct{ decoded T }

// AppendCommand encodes a command for a client to send.
func AppendCommand[T any](buf []byte, rules *Rules, command T) []byte {
	kind, plan := findMessage[T](rules.commands, "Commands")
	return plan.Append(append(buf, kind), &command)
}

var errUnknownCommand = errors.New("the game has no such command")

// CheckCommand returns an error if data is not a command within its ranges.
func (r *Rules) CheckCommand(data []byte) error {
	if len(data) == 0 || int(data[0]) >= r.openCommands {
		return errUnknownCommand
	}
	kind := r.commands[data[0]]
	return kind.decode(kind.newValue(), data[1:])
}
