package tdr

import (
	"fmt"
	"math/big"
)

// This file fills in the fields that follow from the rest of a message: lengths,
// selectors, sizes and the version.

// settle fixes a field's value, and rewrites the field if it is already written.
func (e *encoder) settle(field link, place *slot, value int64) error {
	if place.settled && place.value != value {
		return fmt.Errorf("%s must be %d here, but another entry that shares it needs %d", field, value, place.value)
	}
	builtIn := field.target().scalar
	bits, err := builtIn.integerBits(big.NewInt(value))
	if err != nil {
		return fmt.Errorf("%s: %w", field, err)
	}
	place.value, place.settled = value, true
	if place.onWire {
		builtIn.store(e.out[place.offset:], bits)
	}
	return nil
}

func (e *encoder) fillSizes(within *scope) error {
	for _, size := range within.sizes {
		if place := within.written(size.field); place != nil {
			if err := e.settle(size.field, place, int64(size.bytes)); err != nil {
				return err
			}
		}
	}
	return nil
}

// indicateVersion takes the version from the JSON unless the user chose one. Zero
// there means "not set", as it does in TDR.
func (e *encoder) indicateVersion(within *scope, value *jsonValue) error {
	field := within.owner.versionIndicator
	if field == nil {
		return nil
	}
	version := int64(e.version)
	if stated := value.find(field); stated != nil && e.chosenVersion == 0 {
		e.focus(stated)
		builtIn := field.target().scalar
		bits, err := scalarFromJSON(builtIn, stated)
		if err != nil {
			return fmt.Errorf("%s: %w", field, err)
		}
		if bits != 0 {
			version = builtIn.integer(bits)
		}
	}
	if err := e.checkVersion(within.owner, version); err != nil {
		return err
	}
	e.version = int(version)
	return e.settle(field, within.versionSlot(), version)
}

func (e *encoder) arrayLength(within *scope, field *entry, value *jsonValue) (int, error) {
	length := 0
	if value != nil {
		length = len(value.children)
	}
	if field.refer == nil {
		if value != nil && length != field.count {
			return 0, fmt.Errorf("the array has %d items, but needs exactly %d", length, field.count)
		}
		return field.count, nil
	}
	if length > field.count {
		return 0, fmt.Errorf("the array has %d items, but holds at most %d", length, field.count)
	}
	place, err := within.need(field.refer, e.version)
	if err != nil {
		return 0, err
	}
	return length, e.settle(field.refer, place, int64(length))
}

// pickMember makes a union and its selector agree. Either may be left out of the
// JSON and follow the other. The member is nil when there is nothing to write.
func (e *encoder) pickMember(union *composite, picker selector, value *jsonValue) (member *entry, content *jsonValue, err error) {
	if value != nil {
		if member, content, err = e.namedMember(union, value); err != nil {
			return nil, nil, err
		}
	}
	place := picker.slot
	if member != nil && !place.given && !place.settled {
		if err := e.settle(picker.field, place, *member.id); err != nil {
			return nil, nil, err
		}
	}
	place.settled = true
	if member != nil && *member.id != place.value {
		return nil, nil, fmt.Errorf("member %s needs %s to be %d, but it is %d", member.name, picker.field, *member.id, place.value)
	}
	selected, err := union.member(place.value)
	if value != nil && member == nil && selected != nil {
		return nil, nil, fmt.Errorf("the union is empty, but %s is %d, which selects %s", picker.field, place.value, selected.name)
	}
	return selected, content, err
}

func (e *encoder) namedMember(union *composite, value *jsonValue) (*entry, *jsonValue, error) {
	switch {
	case value.kind != jsonObject && value.kind != jsonNull:
		return nil, nil, value.mismatch(`{"member": value} or null`)
	case len(value.children) == 0:
		return nil, nil, nil
	case len(value.children) > 1:
		return nil, nil, fmt.Errorf("a union holds one member, but this has %d", len(value.children))
	}
	content := value.children[0]
	member, err := e.entryNamed(union, content)
	if err != nil {
		return nil, nil, err
	}
	if member.id == nil {
		return nil, nil, member.unsupported
	}
	return member, content, nil
}
