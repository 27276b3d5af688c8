package schema

import (
	"errors"
	"fmt"
	"strings"
)

// AddAttributes applies text such as "#default=1#key", which may follow a column's name as well as its type.
func (c *Column) AddAttributes(text string) error {
	reader := parser{rest: text, column: c}
	reader.attributes(c.Type, false)
	return reader.err
}

// attributes reads "#name=value" and "&name=value" up to the end, or to the bracket that closes a group.
func (p *parser) attributes(target *Type, inGroup bool) {
	for p.take("#") || p.take("&") {
		end := attributeEnd(p.rest, inGroup)
		name, value, hasValue := strings.Cut(p.rest[:end], "=")
		p.rest = p.rest[end:]
		name = strings.ToLower(strings.TrimSpace(name))
		if err := p.column.apply(target, name, value, hasValue); err != nil {
			p.fail("#%s: %w", name, err)
		}
	}
}

func attributeEnd(text string, inGroup bool) int {
	depth := 0
	for at, character := range text {
		// The first character of a value is never a mark, so #sep=# and #default=#fff work.
		startsValue := at > 0 && text[at-1] == '='
		switch {
		case (character == '#' || character == '&') && !startsValue:
			return at
		case character == '(' || character == '[':
			depth++
		case character == ')' && depth == 0 && inGroup:
			return at
		case character == ')' || character == ']':
			depth--
		}
	}
	return len(text)
}

// apply sets one attribute. Those about single values reach through lists and maps to their elements.
func (c *Column) apply(target *Type, name, rawValue string, hasValue bool) (err error) {
	value, leaf := strings.TrimSpace(rawValue), target.Leaf()
	switch name {
	case "key", "unique":
		if hasValue {
			c.Ignored = append(c.Ignored, name)
		} else if name == "key" {
			c.Key = true
		} else {
			c.Unique = true
		}
	case "default":
		c.Default = value
	case "sep":
		if target.Separators = value; value == "" {
			target.Separators = rawValue
		}
	case "group":
		c.Groups, err = ParseGroups(value)
	case "ref":
		if leaf.Reference = value; value == "" || leaf.IsComposite() {
			return errors.New("write it after a simple type, as in int#ref=Items")
		}
	case "range":
		if !leaf.IsNumber() {
			return errors.New("only numbers have a range")
		}
		leaf.Range, err = parseRange(value)
	case "zone":
		leaf.Zone = value
		_, err = LoadZone(value)
	default:
		if !hasValue {
			return fmt.Errorf("there is no such attribute; those without a value are #key and #unique")
		}
		// Passing over a misspelt #group would give the column to players.
		if groups, _ := ParseGroups(value); groups == Server {
			return fmt.Errorf("there is no such attribute; to keep the column from players, write #group=%s", value)
		}
		c.Ignored = append(c.Ignored, name)
	}
	return err
}
