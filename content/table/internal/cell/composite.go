package cell

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tickwell/tickwell/content/table/internal/schema"
)

// AppendList adds a list whose items lie in one cell, or in several side by side.
func (e *Encoder) AppendList(out []byte, list *schema.Type, cells []string) ([]byte, error) {
	all := listItems(list, cells)
	var seen map[string]bool
	if list.Distinct {
		seen = map[string]bool{}
	}
	out = append(out, '[')
	for position, item := range all {
		if item == "" && !list.Element.Optional && !list.Element.TakesAnyText() {
			return out, fmt.Errorf("item %d is empty", position+1)
		}
		out = appendComma(out, position)
		start := len(out)
		var err error
		if out, err = e.appendItem(out, list.Element, item); err != nil {
			return out, fmt.Errorf("item %d: %w", position+1, err)
		}
		if list.Distinct {
			if seen[string(out[start:])] {
				return out, fmt.Errorf("%s is in the set twice", out[start:])
			}
			seen[string(out[start:])] = true
		}
	}
	return append(out, ']'), nil
}

// listItems takes each of several cells as one item where splitting it could cut an item in two.
func listItems(list *schema.Type, cells []string) (all []string) {
	keepWhole := len(cells) > 1 && list.Separators == "" && (list.Element.IsComposite() || list.Element.TakesAnyText())
	for _, text := range cells {
		if !keepWhole {
			all = append(all, items(list, unwrap(text, "[]"))...)
		} else if text != "" {
			all = append(all, text)
		}
	}
	return all
}

func (e *Encoder) appendItem(out []byte, itemType *schema.Type, item string) ([]byte, error) {
	if itemType.Kind != schema.Any && !itemType.IsComposite() {
		item = unquote(item)
	}
	return e.Append(out, itemType, item)
}

func appendComma(out []byte, position int) []byte {
	if position == 0 {
		return out
	}
	return append(out, ", "...)
}

func (e *Encoder) appendMap(out []byte, mapType *schema.Type, text string) ([]byte, error) {
	flat, err := keysAndValues(items(mapType, unwrap(text, "{}")))
	if err != nil {
		return out, err
	}
	seen := map[string]bool{}
	out = append(out, '{')
	for pair := range slices.Chunk(flat, 2) {
		encoded, err := e.appendItem(nil, mapType.Key, pair[0])
		if err != nil {
			return out, fmt.Errorf("key: %w", err)
		}
		key := Bare(encoded)
		if seen[key] {
			return out, fmt.Errorf("the key %s is in the map twice", encoded)
		}
		out = append(appendComma(out, len(seen)), `"`+key+`": `...)
		seen[key] = true
		if out, err = e.appendItem(out, mapType.Element, pair[1]); err != nil {
			return out, fmt.Errorf("key %s: %w", encoded, err)
		}
	}
	return append(out, '}'), nil
}

// keysAndValues flattens "key:value" items. Luban's items, which are keys and values in turn, are flat already.
func keysAndValues(all []string) (flat []string, err error) {
	if len(all) == 0 {
		return nil, nil
	}
	_, _, paired := cutPair(all[0])
	for _, item := range all {
		key, value, found := cutPair(item)
		switch {
		case paired && found:
			flat = append(flat, key, value)
		case paired:
			return nil, fmt.Errorf("%q is not a key:value pair", item)
		default:
			flat = append(flat, item)
		}
	}
	if len(flat)%2 != 0 {
		return nil, fmt.Errorf("%q has no value; write key:value", flat[len(flat)-1])
	}
	return flat, nil
}

func (e *Encoder) appendObject(out []byte, object *schema.Type, text string) ([]byte, error) {
	values, err := fieldValues(object, items(object, unwrap(text, "{}", "()", "[]")))
	if err != nil {
		return out, err
	}
	out = append(out, '{')
	for position, field := range object.Fields {
		out = AppendString(appendComma(out, position), field.Name)
		if out, err = e.appendItem(append(out, ": "...), field.Type, values[position]); err != nil {
			return out, fmt.Errorf("%s: %w", field.Name, err)
		}
	}
	return append(out, '}'), nil
}

// fieldValues matches items to fields: by name if the first item names one, and otherwise in order.
func fieldValues(object *schema.Type, all []string) ([]string, error) {
	values := make([]string, len(object.Fields))
	if len(all) == 0 {
		return values, nil
	}
	if position, _ := namedField(object, all[0]); position < 0 {
		requiredMissing := len(all) < len(values) && slices.ContainsFunc(object.Fields[len(all):],
			func(field schema.Field) bool { return !field.Type.Optional })
		if len(all) > len(values) || requiredMissing {
			return nil, fmt.Errorf("the object has %d fields, but %q gives %d", len(values), strings.Join(all, ","), len(all))
		}
		copy(values, all)
		return values, nil
	}
	for _, item := range all {
		position, value := namedField(object, item)
		if position < 0 || values[position] != "" {
			return nil, fmt.Errorf("%q does not name a field of the object, or names one twice", item)
		}
		values[position] = value
	}
	return values, nil
}

func namedField(object *schema.Type, item string) (position int, value string) {
	name, value, _ := cutPair(item)
	return slices.IndexFunc(object.Fields, func(field schema.Field) bool { return strings.EqualFold(field.Name, name) }), value
}
