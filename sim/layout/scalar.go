package layout

import (
	"encoding"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"unsafe"
)

// number says how to read and write an integer or a bool in memory.
type number struct {
	width  uint8
	signed bool
}

// scalar is a number and what its tags said.
type scalar struct {
	number
	typ       reflect.Type
	low, high int64
	// snap is the largest change that smoothing covers; zero means any.
	snap int64
	// velocity is the field that a rate tag named, velocityDistance bytes away.
	velocity         number
	velocityDistance int
}

var refusedKinds = map[reflect.Kind]string{
	reflect.Float32:   "floats give different results on different processors; use fixed.Num",
	reflect.Float64:   "floats give different results on different processors; use fixed.Num",
	reflect.Int:       "the size of int depends on the processor; use int32 or int64",
	reflect.Uint:      "the size of uint depends on the processor; use uint32 or uint64",
	reflect.Map:       "a map has no fixed order; use an array or a sim.Pool",
	reflect.Slice:     "a slice shares its memory when copied; use an array or a sim.Pool",
	reflect.String:    "a string has no fixed size; use a byte array, or an index into the content",
	reflect.Pointer:   "a pointer cannot be copied or sent; use a sim.ID or an index",
	reflect.Interface: "an interface cannot be copied or sent; use a struct with a kind field",
}

func compileScalar(typ reflect.Type, tagged tags) (scalar, trait, error) {
	compiled, traits := scalar{typ: typ, number: number{width: uint8(typ.Size())}}, tagged.traits|traitAny
	switch typ.Kind() {
	case reflect.Bool:
		traits = traits&^(traitRange|traitSmooth) | traitBool
	case reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		compiled.signed = true
	case reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
	default:
		if reason, known := refusedKinds[typ.Kind()]; known {
			return scalar{}, 0, errors.New(reason)
		}
		return scalar{}, 0, fmt.Errorf("%s is not allowed; use sized integers, bools, arrays, structs and pools", typ)
	}
	if traits&traitTap != 0 && (compiled.signed || traits&traitRange != 0) {
		return scalar{}, 0, errors.New("taps are merged bit by bit; use a bool, or an unsigned set of buttons with no range")
	}
	err := compiled.parseBounds(tagged, traits)
	return compiled, traits, err
}

func (s *scalar) parseBounds(tagged tags, traits trait) (err error) {
	if traits&traitSmooth != 0 && tagged.snap != "" {
		if s.snap, err = s.parse(tagged.snap); err != nil {
			return err
		}
	}
	if traits&traitRange == 0 {
		return nil
	}
	if s.low, err = s.parse(tagged.low); err != nil {
		return err
	}
	if s.high, err = s.parse(tagged.high); err != nil {
		return err
	}
	if s.low > s.high {
		return fmt.Errorf("the range %s..%s is empty", tagged.low, tagged.high)
	}
	return nil
}

// parse reads a tag's number in the field's own terms: 1.5 for a fixed.Num.
func (s *scalar) parse(text string) (int64, error) {
	value := reflect.New(s.typ)
	if reader, ok := reflect.TypeAssert[encoding.TextUnmarshaler](value); ok {
		if err := reader.UnmarshalText([]byte(text)); err != nil {
			return 0, fmt.Errorf("in the tag: %w", err)
		}
		return s.load(value.UnsafePointer()), nil
	}
	parsed, err := strconv.ParseInt(text, 10, 64)
	s.store(value.UnsafePointer(), parsed)
	if err != nil || s.load(value.UnsafePointer()) != parsed || (parsed < 0 && !s.signed) {
		return 0, fmt.Errorf("in the tag: %q is not a %s", text, s.typ)
	}
	return parsed, nil
}

// format prints a value as its type would, so a fixed.Num reads 41.25.
func (s *scalar) format(value int64) string {
	typed := reflect.New(s.typ)
	s.store(typed.UnsafePointer(), value)
	return fmt.Sprint(typed.Elem().Interface())
}

func (n number) load(at unsafe.Pointer) int64 {
	if n.signed {
		return n.wrap(n.bits(at))
	}
	return n.bits(at)
}

// bits is load without the sign, which a wrapped difference does not need.
func (n number) bits(at unsafe.Pointer) int64 {
	switch n.width {
	case 1:
		return int64(*(*uint8)(at))
	case 2:
		return int64(*(*uint16)(at))
	case 4:
		return int64(*(*uint32)(at))
	}
	return *(*int64)(at)
}

func (n number) add(at unsafe.Pointer, change int64) {
	switch n.width {
	case 1:
		*(*uint8)(at) += uint8(change)
	case 2:
		*(*uint16)(at) += uint16(change)
	case 4:
		*(*uint32)(at) += uint32(change)
	default:
		*(*int64)(at) += change
	}
}

func (n number) store(at unsafe.Pointer, value int64) {
	switch n.width {
	case 1:
		*(*uint8)(at) = uint8(value)
	case 2:
		*(*uint16)(at) = uint16(value)
	case 4:
		*(*uint32)(at) = uint32(value)
	default:
		*(*int64)(at) = value
	}
}

// wrap keeps the number's width of bits, as a signed value. A difference
// wrapped this way goes the short way round, as an angle needs.
func (n number) wrap(value int64) int64 {
	spare := (64 - 8*n.width) % 64
	return value << spare >> spare
}
