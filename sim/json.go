package sim

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
)

// MarshalJSON writes an object of the entities by their ID.
func (p *Pool[T]) MarshalJSON() ([]byte, error) {
	text := bytes.NewBufferString("{")
	encoder := json.NewEncoder(text)
	for id, entity := range p.All() {
		key := text.AvailableBuffer()
		if text.Len() > 1 {
			key = append(key, ',')
		}
		text.Write(append(strconv.AppendUint(append(key, '"'), uint64(id), 10), `":`...))
		if err := encoder.Encode(entity); err != nil {
			return nil, err
		}
	}
	return append(text.Bytes(), '}'), nil
}

// InputFromJSON encodes an input that is written as a JSON object.
func (r *Rules) InputFromJSON(text []byte) ([]byte, error) { return fromJSON(nil, r.input, text) }

// CommandFromJSON encodes a command, given its type's name and its JSON.
func (r *Rules) CommandFromJSON(name string, text []byte) ([]byte, error) {
	var names []string
	for kind, command := range r.commands[:r.openCommands] {
		if strings.EqualFold(command.name(), name) {
			return fromJSON([]byte{byte(kind)}, command, text)
		}
		names = append(names, command.name())
	}
	return nil, fmt.Errorf("the game has no command %q; it has %q", name, names)
}

// EventName returns the name of an event's type.
func (r *Rules) EventName(event Events) string { return r.events[event[0]].name() }

func fromJSON(buf []byte, kind message, text []byte) ([]byte, error) {
	value, decoder := kind.newValue(), json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(value); err != nil {
		return nil, fmt.Errorf("%s: %w", kind.name(), err)
	}
	encoded := kind.encode(buf, value)
	if err := kind.decode(value, encoded[len(buf):]); err != nil {
		return nil, fmt.Errorf("%s: %w", kind.name(), err)
	}
	return encoded, nil
}
