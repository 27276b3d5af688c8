package schema

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// maxTypeBytes bounds how deeply a type can nest, and leaves room for a long enum.
const maxTypeBytes = 4096

// ParseColumn reads a type cell: a type and its attributes.
func ParseColumn(text string) (Column, error) {
	if len(text) > maxTypeBytes {
		return Column{}, fmt.Errorf("the type is over the limit of %d bytes", maxTypeBytes)
	}
	column := Column{Groups: Everyone}
	reader := parser{rest: text, column: &column}
	column.Type = reader.parseType()
	reader.attributes(column.Type, false)
	if reader.err == nil && reader.rest != "" {
		reader.fail("%q is not a type: cannot read %q", text, reader.rest)
	}
	return column, reader.err
}

// parser keeps its first error, and returns harmless types after it.
type parser struct {
	rest   string
	column *Column
	err    error
}

func (p *parser) fail(format string, arguments ...any) {
	if p.err == nil {
		p.err = fmt.Errorf(format, arguments...)
	}
	p.rest = ""
}

// take consumes a mark, or its full-width twin from a Chinese keyboard.
func (p *parser) take(mark string) (found bool) {
	p.rest = strings.TrimSpace(p.rest)
	if p.rest, found = strings.CutPrefix(p.rest, mark); !found {
		p.rest, found = strings.CutPrefix(p.rest, width.Widen.String(mark))
	}
	return found
}

func (p *parser) expect(mark string) {
	if !p.take(mark) {
		p.fail("the type needs %q before %q", mark, p.rest)
	}
}

func (p *parser) word() string {
	p.rest = strings.TrimSpace(p.rest)
	after := strings.TrimLeftFunc(p.rest, func(character rune) bool {
		return unicode.IsLetter(character) || unicode.IsDigit(character) || strings.ContainsRune("_.-", character)
	})
	word := p.rest[:len(p.rest)-len(after)]
	p.rest = after
	return word
}

func (p *parser) parseType() *Type {
	parsed := p.primary()
	if parsed.Element == nil && (parsed.Kind == List || parsed.Kind == Map) {
		p.arguments(parsed)
	}
	return p.suffixes(parsed)
}

func (p *parser) suffixes(parsed *Type) *Type {
	for {
		switch {
		case p.take("?"):
			parsed.Optional = true
		case p.take("[]"):
			parsed = &Type{Kind: List, Element: parsed}
		default:
			return parsed
		}
	}
}

// primary may return a list or map that still lacks its element type, as Luban's "(list#sep=;)" does.
func (p *parser) primary() *Type {
	switch {
	case p.take("("):
		inner := p.primary()
		if next := strings.TrimSpace(p.rest); inner.Element == nil && strings.IndexAny(next, ",<") == 0 {
			p.arguments(inner)
		}
		inner = p.suffixes(inner)
		p.attributes(inner, true)
		p.expect(")")
		return inner
	case p.take("[{}]"):
		return &Type{Kind: List, Element: looseObject(), Separators: ","}
	case p.take("[]"):
		return &Type{Kind: List, Element: &Type{Kind: Any}}
	case p.take("{}"):
		return looseObject()
	case p.take("{"):
		return p.object()
	}
	return p.named(p.word())
}

// looseObject is xlsx2json's {}, whose cells read "a:1;b:text".
func looseObject() *Type {
	return &Type{Kind: Map, Key: &Type{Kind: String}, Element: &Type{Kind: Any}, Separators: ";"}
}

func (p *parser) named(name string) *Type {
	lower := strings.ToLower(name)
	if scalar, ok := scalars[lower]; ok {
		return &scalar
	}
	switch lower {
	case "list", "array", "set":
		return &Type{Kind: List, Distinct: lower == "set"}
	case "map", "dict", "dictionary":
		return &Type{Kind: Map}
	case "enum":
		return p.enum()
	case "":
		p.fail("a type is missing before %q", p.rest)
	default:
		p.fail("%q is not a type; Luban beans and enums from an outside schema are not supported, "+
			"so write {field:type,...} or enum(a,b,...) here", name)
	}
	return &Type{Kind: Any}
}

// arguments reads ",K,V" or "<K,V>".
func (p *parser) arguments(container *Type) {
	bracketed := p.take("<")
	if !bracketed && !p.take(",") {
		p.fail("a list or map needs the type of its items, as in list<int> or map<int,string>")
	}
	if container.Kind == Map {
		container.Key = p.parseType()
		if kind := container.Key.Kind; container.Key.Optional || kind != Integer && kind != String && kind != Enum {
			p.fail("a map's keys must be integers, strings or an enum")
		}
		p.expect(",")
	}
	container.Element = p.parseType()
	if bracketed {
		p.expect(">")
	}
}

func (p *parser) object() *Type {
	object := &Type{Kind: Object}
	for more := true; more; more = p.take(",") || p.take(";") {
		name := p.word()
		if name == "" || slices.ContainsFunc(object.Fields, func(field Field) bool { return field.Name == name }) {
			p.fail("each field of an object needs its own name, as in {x:int,y:int}")
		}
		p.expect(":")
		object.Fields = append(object.Fields, Field{Name: name, Type: p.parseType(), Column: NoColumn})
	}
	p.expect("}")
	return object
}

func (p *parser) enum() *Type {
	enum := &Type{Kind: Enum}
	p.expect("(")
	number := 0
	for more := true; more; more = p.take(",") || p.take("|") {
		name := p.word()
		if p.take("=") {
			given, err := strconv.ParseInt(p.word(), 10, 32)
			if err != nil {
				p.fail("enum member %q needs a whole number: %w", name, errors.Unwrap(err))
			}
			number, enum.Numbered = int(given), true
		}
		repeated := slices.ContainsFunc(enum.Members, func(member Member) bool { return strings.EqualFold(member.Name, name) })
		if name == "" || repeated {
			p.fail("each member of an enum needs its own name, as in enum(light,heavy)")
		}
		enum.Members = append(enum.Members, Member{Name: name, Number: number})
		number++
	}
	p.expect(")")
	return enum
}
