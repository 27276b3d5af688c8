package tdr

import (
	"strings"
)

const stringTypeName = "string"

func (l *loader) addEntry(owner *composite, source *element) error {
	name, err := source.requireName()
	if err != nil {
		return err
	}
	if first := owner.entryByName[name]; first != nil {
		return source.errorf("%s already has this entry, on line %d", owner.name, first.source.line)
	}
	if len(source.children) > 0 {
		return source.errorf("an entry cannot hold <%s>; close it with />", source.children[0].tag)
	}
	added := &entry{source: source, name: name, index: len(owner.entries)}
	owner.entries = append(owner.entries, added)
	owner.entryByName[name] = added
	if added.version, err = l.version(source); err != nil {
		return err
	}
	for _, read := range []func(*entry) error{l.readType, l.readCount, l.readDefault} {
		if err := read(added); err != nil {
			return err
		}
	}
	if owner.isUnion {
		return l.readIDs(owner, added)
	}
	return nil
}

func (l *loader) readType(field *entry) (err error) {
	name := field.source.get("type")
	key := strings.ToLower(name)
	field.scalar, field.composite = scalars[key], l.schema.typesByName[key]
	switch {
	case name == "":
		return field.source.errorf("the type attribute is missing")
	case key == stringTypeName:
		field.size, err = l.bounded(field.source, "size", 1, MaxMessageBytes)
	case field.scalar == nil && field.composite == nil:
		return field.source.errorf("type %s is not built in, nor declared here or in an included file", excerpt(name))
	}
	return err
}

func (l *loader) readCount(field *entry) (err error) {
	field.count, err = l.bounded(field.source, "count", 1, MaxMessageBytes)
	if field.source.get("refer") != "" {
		field.count = max(field.count, 1)
	} else if field.count == 1 {
		// In TDR every entry has a count, and 1 is the default.
		field.count = 0
	}
	return err
}

func (l *loader) readDefault(field *entry) (err error) {
	source := field.source
	text := source.get("defaultvalue")
	switch {
	case field.composite != nil:
		return nil
	case field.scalar == nil:
		// Its length is checked on encoding, when the character set is known.
		field.defaultText = source.verbatim("defaultvalue")
		return nil
	case text == "":
		return nil
	}
	if named := l.macros[text]; named != nil {
		text = named.value.String()
	} else if strings.EqualFold(source.get("type"), "char") && len(text) == 1 && parseInteger(text) == nil {
		field.defaultBits = uint64(text[0])
		return nil
	}
	if field.defaultBits, err = field.scalar.parse(text); err != nil {
		return source.errorf("defaultvalue: %w", err)
	}
	return nil
}

func (l *loader) readIDs(union *composite, member *entry) (err error) {
	if member.id, err = l.optionalID(member.source, "id"); err != nil {
		return err
	}
	if member.minID, err = l.optionalID(member.source, "minid"); err != nil {
		return err
	}
	if member.maxID, err = l.optionalID(member.source, "maxid"); err != nil {
		return err
	}
	switch {
	case member.minID != nil || member.maxID != nil:
		member.unsupported = unconfirmed(member.source, "a union member with minid and maxid")
	case member.id == nil:
		member.unsupported = unconfirmed(member.source, "a union member with no id")
	case union.memberByID[*member.id] != nil:
		return member.source.errorf("id %d already belongs to %s", *member.id, union.memberByID[*member.id].name)
	default:
		union.memberByID[*member.id] = member
	}
	if union.unsupported == nil {
		union.unsupported = member.unsupported
	}
	return nil
}

func (l *loader) optionalID(source *element, attribute string) (*int64, error) {
	if source.get(attribute) == "" {
		return nil, nil
	}
	value, err := l.integer(source, attribute)
	if err != nil {
		return nil, err
	}
	if !value.IsInt64() {
		return nil, source.errorf("%s %s does not fit int64", attribute, value)
	}
	return new(value.Int64()), nil
}

// unconfirmed explains a feature that real schemas use, but whose bytes have not
// been checked against Tencent's generator.
func unconfirmed(source *element, feature string) error {
	return source.errorf("the binary form of %s is unconfirmed, so it is neither encoded nor decoded", feature)
}
