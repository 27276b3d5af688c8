package tdr

import (
	"math/big"
)

// macro is a named integer, from the lowest int64 to the highest uint64.
type macro struct {
	source *element
	name   string
	// value is nil until the macro is resolved.
	value *big.Int
}

// macroGroup is an enum.
type macroGroup struct {
	source *element
	name   string
	macros []*macro
}

func (l *loader) declareMacro(source *element) (*macro, error) {
	name, err := source.requireName()
	if err != nil {
		return nil, err
	}
	if first := l.macros[name]; first != nil {
		// Files that are also used alone often repeat a shared constant.
		if first.source.get("value") == source.get("value") {
			return first, nil
		}
		return nil, source.errorf("this macro has another value at %s", first.source.position())
	}
	declared := &macro{source: source, name: name}
	l.macros[name] = declared
	l.schema.macros = append(l.schema.macros, declared)
	return declared, nil
}

func (l *loader) declareGroup(source *element) error {
	name, err := source.requireName()
	if err != nil {
		return err
	}
	group := &macroGroup{source: source, name: name}
	listed := map[*macro]bool{}
	for _, child := range source.children {
		if child.tag != "macro" {
			return child.errorf("<%s> cannot be inside <macrosgroup>, which holds <macro>", child.tag)
		}
		declared, err := l.declareMacro(child)
		if err != nil {
			return err
		}
		if !listed[declared] {
			group.macros = append(group.macros, declared)
		}
		listed[declared] = true
	}
	l.schema.groups = append(l.schema.groups, group)
	return nil
}

// resolveMacro gives a value to a macro and to every macro on the way to it.
func (l *loader) resolveMacro(current *macro) error {
	waiting := map[*macro]bool{}
	for current.value == nil {
		if waiting[current] {
			return current.source.errorf("this macro is defined in terms of itself")
		}
		waiting[current] = true
		if next := l.macros[current.source.get("value")]; next != nil {
			current = next
			continue
		}
		value, err := l.integer(current.source, "value")
		if err != nil {
			return err
		}
		current.value = value
	}
	for alias := range waiting {
		alias.value = current.value
	}
	return nil
}

// integer reads an attribute that holds a number or the name of a macro.
func (l *loader) integer(source *element, attribute string) (*big.Int, error) {
	text := source.get(attribute)
	if text == "" {
		return nil, source.errorf("the %s attribute is missing", attribute)
	}
	if named := l.macros[text]; named != nil {
		return named.value, nil
	}
	value := parseInteger(text)
	if value == nil || !value.IsInt64() && !value.IsUint64() {
		return nil, source.errorf("%s %s is neither a 64-bit integer nor a macro", attribute, excerpt(text))
	}
	return value, nil
}

// bounded reads an optional attribute that must lie within a range. It gives 0
// for a missing one.
func (l *loader) bounded(source *element, attribute string, lowest, highest int64) (int, error) {
	if source.get(attribute) == "" {
		return 0, nil
	}
	value, err := l.integer(source, attribute)
	if err != nil {
		return 0, err
	}
	if !value.IsInt64() || value.Int64() < lowest || value.Int64() > highest {
		return 0, source.errorf("%s is %s; it must be from %d to %d", attribute, value, lowest, highest)
	}
	return int(value.Int64()), nil
}
