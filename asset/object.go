package asset

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"

	"github.com/tickwell/tickwell/sim/fixed"
)

// Object is something that stands on a cell, such as a spawn, a base or a pick-up.
// In JSON its properties sit beside "kind", "x" and "y".
type Object struct {
	Kind string
	X, Y int32
	// Properties stay JSON text until they are read, so that no number passes through a float.
	Properties map[string]json.RawMessage
}

// String reads like "spawn at x=6, y=13".
func (o Object) String() string {
	return fmt.Sprintf("%s at x=%d, y=%d", o.Kind, o.X, o.Y)
}

// Int reads a property that is a whole number.
func (o Object) Int(name string) (int32, error) {
	return property[int32](o, name, "a whole number that fits 32 bits")
}

// Bool reads a property that is true or false.
func (o Object) Bool(name string) (bool, error) {
	return property[bool](o, name, "true or false")
}

// Text reads a property that is text.
func (o Object) Text(name string) (string, error) {
	return property[string](o, name, "text")
}

// Fixed reads a property that is a number, from its decimal digits.
func (o Object) Fixed(name string) (fixed.Num, error) {
	digits, err := property[json.Number](o, name, "a number")
	if err != nil {
		return 0, err
	}
	number, err := fixed.Parse(digits.String())
	if err != nil {
		return 0, fmt.Errorf("%s: %s: %w", o, name, err)
	}
	return number, nil
}

func property[T any](object Object, name, expected string) (value T, err error) {
	text, present := object.Properties[name]
	if !present || string(text) == "null" {
		return value, fmt.Errorf("%s: it has no %s", object, name)
	}
	if json.Unmarshal(text, &value) != nil {
		return value, fmt.Errorf("%s: %s: %s is not %s", object, name, text, expected)
	}
	return value, nil
}

// MarshalJSON writes one flat object, with its keys sorted.
func (o Object) MarshalJSON() ([]byte, error) {
	fields := map[string]any{}
	for name, text := range o.Properties {
		fields[name] = text
	}
	maps.Copy(fields, map[string]any{"kind": o.Kind, "x": o.X, "y": o.Y})
	return json.Marshal(fields)
}

// UnmarshalJSON reads what [Object.MarshalJSON] writes.
func (o *Object) UnmarshalJSON(data []byte) error {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(data, &fields); err != nil {
		return err
	}
	flat := Object{Properties: fields}
	kind, badKind := flat.Text("kind")
	x, badX := flat.Int("x")
	y, badY := flat.Int("y")
	if errors.Join(badKind, badX, badY) != nil {
		return fmt.Errorf("the object %s needs a kind, and whole numbers for x and y", data)
	}
	for _, name := range []string{"kind", "x", "y"} {
		delete(fields, name)
	}
	*o = Object{Kind: kind, X: x, Y: y, Properties: fields}
	return nil
}
