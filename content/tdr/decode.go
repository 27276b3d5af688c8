package tdr

import (
	"bytes"
	"errors"
	"fmt"
)

// Decode turns one whole binary message into one line of JSON. Entries that are
// newer than the message get their defaults. An error gives the byte offset and
// the field.
func (c *Codec) Decode(message []byte) ([]byte, error) {
	if len(message) > MaxMessageBytes {
		return nil, errMessageTooLarge
	}
	reader := decoder{walk: c.newWalk(), message: message}
	err := reader.structure(c.root, &slot{})
	if err == nil && reader.offset < len(message) {
		reader.blame = reader.offset
		err = fmt.Errorf("the message ends here, but the input has %d bytes; check the type and the version", len(message))
	}
	if err != nil {
		return nil, fmt.Errorf("byte %d: %s: %w", reader.blame, reader.where(), err)
	}
	return reader.out, nil
}

type decoder struct {
	walk
	message []byte
	offset  int
	// blame is the offset of the value that an error would be about.
	blame int
	// absent is set inside an entry that is newer than the message.
	absent bool
	out    []byte
}

func (d *decoder) structure(owner *composite, place *slot) error {
	if owner.unsupported != nil && !d.absent {
		return owner.unsupported
	}
	within := &scope{owner: owner, slot: place}
	start, outerVersion := d.offset, d.version
	// A head and the packet around it may name the same field; the packet wins.
	ownsVersion := owner.versionIndicator != nil && within.versionSlot().indicates == nil
	if ownsVersion {
		within.versionSlot().indicates = owner
	}
	d.out = append(d.out, '{')
	for index, field := range owner.entries {
		if index > 0 {
			d.out = append(d.out, ',')
		}
		if err := d.entry(within, field); err != nil {
			return err
		}
	}
	d.out = append(d.out, '}')
	if ownsVersion {
		d.version = outerVersion
	}
	within.measure(owner.sizeInfo, owner.name, d.offset-start)
	return d.checkSizes(within)
}

func (d *decoder) checkSizes(within *scope) error {
	for _, size := range within.sizes {
		if stated := within.written(size.field); stated != nil && stated.value != int64(size.bytes) {
			d.blame = stated.offset
			return fmt.Errorf("%s is %d, but %s takes %d bytes", size.field, stated.value, size.measures, size.bytes)
		}
	}
	return nil
}

func (d *decoder) entry(within *scope, field *entry) error {
	d.blame = d.offset
	if err := d.enter(pathStep{name: field.name}); err != nil {
		return err
	}
	start, outerAbsent := d.offset, d.absent
	d.absent = d.absent || field.version > d.version
	if field.unsupported != nil && !d.absent {
		return field.unsupported
	}
	d.out = append(appendQuoted(d.out, field.name), ':')
	var err error
	if field.count > 0 {
		err = d.array(within, field)
	} else {
		err = d.value(within, field, within.slot.child(within.owner, field))
	}
	if err != nil {
		return err
	}
	if !d.absent {
		within.measure(field.sizeInfo, field.name, d.offset-start)
	}
	d.absent = outerAbsent
	d.leave()
	return nil
}

func (d *decoder) array(within *scope, field *entry) error {
	length, err := d.arrayLength(within, field)
	if err != nil {
		return err
	}
	d.out = append(d.out, '[')
	var place slot
	for index := range length {
		if index > 0 {
			d.out = append(d.out, ',')
		}
		if err := d.enter(pathStep{index: index}); err != nil {
			return err
		}
		place = slot{}
		if err := d.value(within, field, &place); err != nil {
			return err
		}
		d.leave()
	}
	d.out = append(d.out, ']')
	return nil
}

func (d *decoder) arrayLength(within *scope, field *entry) (int, error) {
	if field.refer == nil {
		return field.count, nil
	}
	if d.absent {
		return 0, nil
	}
	length, err := within.need(field.refer, d.version)
	if err != nil {
		return 0, err
	}
	if length.value < 0 || length.value > int64(field.count) {
		d.blame = length.offset
		return 0, fmt.Errorf("%s is %d, but the array holds 0 to %d", field.refer, length.value, field.count)
	}
	return int(length.value), nil
}

func (d *decoder) value(within *scope, field *entry, place *slot) (err error) {
	d.blame = d.offset
	switch {
	case field.scalar != nil:
		err = d.scalar(field, place)
	case field.composite == nil:
		err = d.text(field)
	case field.isUnion():
		err = d.union(within, field, place)
	default:
		err = d.structure(field.composite, place)
	}
	if err == nil && len(d.out) > MaxJSONBytes {
		return errJSONTooLarge
	}
	return err
}

func (d *decoder) union(within *scope, field *entry, place *slot) error {
	if d.absent {
		d.out = append(d.out, "null"...)
		return nil
	}
	picker, err := within.selectorFor(field, d.version)
	if err != nil {
		return err
	}
	member, err := field.composite.member(picker.slot.value)
	if member == nil {
		d.out = append(d.out, "null"...)
		return err
	}
	inner := &scope{owner: field.composite, slot: place, selector: picker}
	d.out = append(d.out, '{')
	if err := d.entry(inner, member); err != nil {
		return err
	}
	d.out = append(d.out, '}')
	return d.checkSizes(inner)
}

func (d *decoder) scalar(field *entry, place *slot) (err error) {
	bits := field.defaultBits
	if !d.absent {
		place.offset, place.onWire = d.offset, true
		wire, err := d.take(uint64(field.scalar.bytes))
		if err != nil {
			return err
		}
		bits = field.scalar.load(wire)
		place.value = field.scalar.integer(bits)
	}
	if place.onWire && place.indicates != nil {
		if err := d.checkVersion(place.indicates, place.value); err != nil {
			return err
		}
		d.version = int(place.value)
	}
	d.out, err = field.scalar.appendJSON(d.out, bits)
	return err
}

func (d *decoder) text(field *entry) error {
	if d.absent {
		d.out = appendQuoted(d.out, field.defaultText)
		return nil
	}
	prefix, err := d.take(uint64(stringLength.bytes))
	if err != nil {
		return err
	}
	length := stringLength.load(prefix)
	if err := field.checkStringLength(length); err != nil {
		return err
	}
	wire, err := d.take(length)
	if err != nil {
		return err
	}
	if end := bytes.IndexByte(wire, 0); end < 0 || end != len(wire)-1 {
		return errors.New("the string must have one NUL, at its end")
	}
	text, err := d.charset.toText(string(wire[:len(wire)-1]))
	d.out = appendQuoted(d.out, text)
	return err
}

func (d *decoder) take(length uint64) ([]byte, error) {
	rest := d.message[d.offset:]
	if length > uint64(len(rest)) {
		return nil, fmt.Errorf("the message is cut short: it has %d of the %d bytes needed here", len(rest), length)
	}
	d.offset += int(length)
	return rest[:length], nil
}
