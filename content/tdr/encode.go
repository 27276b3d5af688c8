package tdr

import (
	"fmt"
)

// Encode turns one JSON object into a binary message. Missing fields take their
// defaults. Lengths, sizes and the version are computed, and so is a selector
// that is missing. An error gives the line and the field.
func (c *Codec) Encode(document []byte) ([]byte, error) {
	root, err := parseJSON(document)
	if err != nil {
		return nil, err
	}
	writer := encoder{walk: c.newWalk(), blame: root}
	if err := writer.structure(c.root, root, &slot{}); err != nil {
		return nil, fmt.Errorf("line %d: %s: %w", lineAt(document, int(writer.blame.offset)), writer.where(), err)
	}
	return writer.out, nil
}

// encoder writes a message. Wherever it takes a JSON value, nil means that the
// JSON left the value out.
type encoder struct {
	walk
	// blame is the value that an error would be about.
	blame *jsonValue
	out   []byte
}

func (e *encoder) focus(value *jsonValue) {
	if value != nil {
		e.blame = value
	}
}

func (e *encoder) structure(owner *composite, value *jsonValue, place *slot) error {
	if owner.unsupported != nil {
		return owner.unsupported
	}
	fields, err := e.fieldsOf(owner, value)
	if err != nil {
		return err
	}
	within := &scope{owner: owner, slot: place}
	start, outerVersion := len(e.out), e.version
	if err := e.indicateVersion(within, value); err != nil {
		return err
	}
	for index, field := range owner.entries {
		e.focus(value)
		if err := e.entry(within, field, fields[index]); err != nil {
			return err
		}
	}
	e.focus(value)
	e.version = outerVersion
	within.measure(owner.sizeInfo, owner.name, len(e.out)-start)
	return e.fillSizes(within)
}

// fieldsOf puts an object's values in the order of the struct's entries.
func (e *encoder) fieldsOf(owner *composite, value *jsonValue) ([]*jsonValue, error) {
	fields := make([]*jsonValue, len(owner.entries))
	if value == nil {
		return fields, nil
	}
	if value.kind != jsonObject {
		return nil, value.mismatch("an object")
	}
	for _, child := range value.children {
		field, err := e.entryNamed(owner, child)
		if err != nil {
			return nil, err
		}
		fields[field.index] = child
	}
	return fields, nil
}

func (e *encoder) entryNamed(owner *composite, value *jsonValue) (*entry, error) {
	if field := owner.entryByName[value.name]; field != nil {
		return field, nil
	}
	e.focus(value)
	names := entryNames(owner.entries)
	return nil, fmt.Errorf("%s has no entry %s; it has %s", owner.name, excerpt(value.name), listNames(names))
}

func (e *encoder) entry(within *scope, field *entry, value *jsonValue) error {
	e.focus(value)
	// Entries that are left out count too: passing over them is work.
	if err := e.enter(pathStep{name: field.name}); err != nil {
		return err
	}
	if field.version > e.version {
		e.leave()
		return nil
	}
	start := len(e.out)
	var err error
	switch {
	case field.unsupported != nil:
		err = field.unsupported
	case field.count > 0:
		err = e.array(within, field, value)
	default:
		err = e.value(within, field, value, within.slot.child(within.owner, field))
	}
	if err != nil {
		return err
	}
	within.measure(field.sizeInfo, field.name, len(e.out)-start)
	e.leave()
	return nil
}

func (e *encoder) array(within *scope, field *entry, value *jsonValue) error {
	if value != nil && value.kind != jsonArray {
		return value.mismatch("an array")
	}
	length, err := e.arrayLength(within, field, value)
	if err != nil {
		return err
	}
	var place slot
	for index := range length {
		var item *jsonValue
		if value != nil {
			item = value.children[index]
		}
		if err := e.enter(pathStep{index: index}); err != nil {
			return err
		}
		place = slot{}
		if err := e.value(within, field, item, &place); err != nil {
			return err
		}
		e.leave()
	}
	return nil
}

func (e *encoder) value(within *scope, field *entry, value *jsonValue, place *slot) (err error) {
	e.focus(value)
	switch {
	case field.scalar != nil:
		err = e.scalar(field, value, place)
	case field.composite == nil:
		err = e.text(field, value)
	case field.isUnion():
		err = e.union(within, field, value, place)
	default:
		err = e.structure(field.composite, value, place)
	}
	if err == nil && len(e.out) > MaxMessageBytes {
		return errMessageTooLarge
	}
	return err
}

func (e *encoder) union(within *scope, field *entry, value *jsonValue, place *slot) error {
	picker, err := within.selectorFor(field, e.version)
	if err != nil {
		return err
	}
	member, content, err := e.pickMember(field.composite, picker, value)
	if member == nil {
		return err
	}
	inner := &scope{owner: field.composite, slot: place, selector: picker}
	if err := e.entry(inner, member, content); err != nil {
		return err
	}
	return e.fillSizes(inner)
}

func (e *encoder) scalar(field *entry, value *jsonValue, place *slot) (err error) {
	bits := field.defaultBits
	if value != nil {
		if bits, err = scalarFromJSON(field.scalar, value); err != nil {
			return err
		}
	}
	place.offset, place.onWire, place.given = len(e.out), true, value != nil
	if place.settled {
		// Only a version is known before its field is reached.
		bits = uint64(place.value)
	}
	place.value = field.scalar.integer(bits)
	e.put(field.scalar, bits)
	return nil
}

func scalarFromJSON(builtIn *scalar, value *jsonValue) (uint64, error) {
	if value.kind != jsonNumber && value.kind != jsonString {
		return 0, value.mismatch("a value of type " + builtIn.name)
	}
	return builtIn.parse(value.text)
}

func (e *encoder) text(field *entry, value *jsonValue) error {
	text := field.defaultText
	if value != nil {
		if value.kind != jsonString {
			return value.mismatch("a string")
		}
		text = value.text
	}
	wire, err := e.charset.toWire(text)
	if err != nil {
		return err
	}
	length := uint64(len(wire) + 1)
	if err := field.checkStringLength(length); err != nil {
		return err
	}
	e.put(stringLength, length)
	e.out = append(append(e.out, wire...), 0)
	return nil
}

func (e *encoder) put(builtIn *scalar, bits uint64) {
	start := len(e.out)
	e.out = append(e.out, make([]byte, builtIn.bytes)...)
	builtIn.store(e.out[start:], bits)
}
