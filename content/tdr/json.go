package tdr

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json/jsontext"
)

// jsonValue is parsed JSON that keeps numbers as written and knows its place.
type jsonValue struct {
	kind jsontext.Kind
	// offset is just past the value's first token.
	offset int32
	// name is set on the members of an object.
	name     string
	text     string
	children []*jsonValue
}

const (
	jsonObject jsontext.Kind = '{'
	jsonArray  jsontext.Kind = '['
	jsonString jsontext.Kind = '"'
	jsonNumber jsontext.Kind = '0'
	jsonNull   jsontext.Kind = 'n'
)

// mismatch reports a value of the wrong kind.
func (v *jsonValue) mismatch(wanted string) error {
	found := v.text
	switch v.kind {
	case jsonObject:
		found = "an object"
	case jsonArray:
		found = "an array"
	case jsonString:
		found = "the string " + excerpt(v.text)
	case jsonNumber:
		found = "a number"
	}
	return fmt.Errorf("expected %s, found %s", wanted, found)
}

// find follows a link through objects, and returns nil where they end early.
func (v *jsonValue) find(steps link) *jsonValue {
	if v == nil || len(steps) == 0 {
		return v
	}
	for _, child := range v.children {
		if child.name == steps[0].name {
			return child.find(steps[1:])
		}
	}
	return nil
}

// jsonParser is built on jsontext because encoding/json lets repeated keys and
// broken UTF-8 pass in silence.
type jsonParser struct {
	tokens *jsontext.Decoder
	values int
}

func parseJSON(document []byte) (*jsonValue, error) {
	if len(document) > MaxJSONBytes {
		return nil, errJSONTooLarge
	}
	parser := jsonParser{tokens: jsontext.NewDecoder(bytes.NewBuffer(document))}
	root, err := parser.value()
	if errors.Is(err, io.EOF) {
		return nil, errors.New("the input is empty; expected a JSON object")
	}
	if err == nil {
		if _, err = parser.tokens.ReadToken(); errors.Is(err, io.EOF) {
			return root, nil
		}
		err = cmp.Or(err, errors.New("more follows the message; give one JSON object"))
	}
	offset := parser.tokens.InputOffset()
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset, err = syntax.ByteOffset, fmt.Errorf("bad JSON: %w", syntax.Err)
	}
	return nil, fmt.Errorf("line %d: %w", lineAt(document, int(offset)), err)
}

func (p *jsonParser) value() (*jsonValue, error) {
	token, err := p.tokens.ReadToken()
	if err != nil {
		return nil, err
	}
	if p.values > maxValues {
		return nil, errTooManyValues
	}
	p.values++
	parsed := &jsonValue{kind: token.Kind(), offset: int32(p.tokens.InputOffset())}
	if parsed.kind != jsonObject && parsed.kind != jsonArray {
		parsed.text = token.String()
		return parsed, nil
	}
	for p.tokens.PeekKind() != '}' && p.tokens.PeekKind() != ']' {
		child, err := p.child(parsed.kind)
		if err != nil {
			return nil, err
		}
		parsed.children = append(parsed.children, child)
	}
	_, err = p.tokens.ReadToken()
	return parsed, err
}

func (p *jsonParser) child(parent jsontext.Kind) (*jsonValue, error) {
	name := ""
	if parent == jsonObject {
		token, err := p.tokens.ReadToken()
		if err != nil {
			return nil, err
		}
		name = token.String()
	}
	child, err := p.value()
	if err != nil {
		return nil, err
	}
	child.name = name
	return child, nil
}

func lineAt(document []byte, offset int) int {
	return 1 + bytes.Count(document[:min(offset, len(document))], []byte("\n"))
}

func appendQuoted(out []byte, text string) []byte {
	// Quoting fails only on broken UTF-8, which every reader here has refused.
	out, _ = jsontext.AppendQuote(out, text)
	return out
}
