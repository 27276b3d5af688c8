// Package cell turns a cell's text into JSON of the column's type.
package cell

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/tickwell/tickwell/content/table/internal/schema"
)

// Encoder holds what the cells of one sheet share.
type Encoder struct {
	Zone      string // for dates whose column and text name none
	Dates1904 bool
	// ForJavaScript refuses integers that it would round.
	ForJavaScript bool
	// OnReference, if set, hears of each value that must exist in another table.
	OnReference func(target, value string)
}

var errEmpty = errors.New("the cell is empty; fill it, or give the type a ? or a #default")

// Append adds the JSON for a cell's text to out. After an error, what it added is meaningless.
func (e *Encoder) Append(out []byte, valueType *schema.Type, text string) ([]byte, error) {
	if valueType.Optional && (text == "" || strings.EqualFold(text, "null")) {
		return append(out, "null"...), nil
	}
	start := len(out)
	out, err := e.appendValue(out, valueType, text)
	if err != nil || valueType.Reference == "" || e.OnReference == nil {
		return out, err
	}
	target, mayBeZero := strings.CutSuffix(valueType.Reference, "?")
	if value := Bare(out[start:]); !mayBeZero || value != "" && value != "0" {
		e.OnReference(target, value)
	}
	return out, nil
}

// Bare returns a simple JSON value without its quotes, so that the key 7 and the key "7" compare equal.
func Bare(value []byte) string {
	if bytes.HasPrefix(value, []byte(`"`)) {
		value = value[1 : len(value)-1]
	}
	return string(value)
}

func (e *Encoder) appendValue(out []byte, valueType *schema.Type, text string) ([]byte, error) {
	switch valueType.Kind {
	case schema.Integer:
		number, err := appendNumber(out, valueType, text)
		if err == nil && e.ForJavaScript {
			err = checkSafeInteger(number[len(out):])
		}
		return number, err
	case schema.Float, schema.Fixed:
		return appendNumber(out, valueType, text)
	case schema.Bool:
		return appendBool(out, text)
	case schema.Date:
		return e.appendDate(out, valueType, text)
	case schema.Enum:
		return appendEnum(out, valueType, text)
	case schema.Any:
		return appendAny(out, text)
	case schema.List:
		return e.AppendList(out, valueType, []string{text})
	case schema.Map:
		return e.appendMap(out, valueType, text)
	case schema.Object:
		return e.appendObject(out, valueType, text)
	}
	return AppendString(out, text), nil
}

// AppendString adds text as a JSON string. Unlike json.Marshal, it leaves rich-text tags readable.
func AppendString(out []byte, text string) []byte {
	needsEscape := func(character rune) bool { return character < ' ' || character == '"' || character == '\\' }
	if !strings.ContainsFunc(text, needsEscape) {
		out = append(out, '"')
		out = append(out, text...)
		return append(out, '"')
	}
	buffer := bytes.NewBuffer(out)
	encoder := json.NewEncoder(buffer)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(strings.ReplaceAll(text, "\r\n", "\n")) // A string into memory cannot fail.
	return bytes.TrimSuffix(buffer.Bytes(), []byte("\n"))
}

func appendBool(out []byte, text string) ([]byte, error) {
	switch strings.ToLower(text) {
	case "true", "1", "yes", "y", "on", "是":
		return append(out, "true"...), nil
	case "false", "0", "no", "n", "off", "否", "":
		return append(out, "false"...), nil
	}
	return out, fmt.Errorf("%q is not true or false", text)
}

func appendEnum(out []byte, enum *schema.Type, text string) ([]byte, error) {
	if text == "" {
		return out, errEmpty
	}
	var names []string
	for _, member := range enum.Members {
		named := strings.EqualFold(member.Name, text)
		if enum.Numbered && (named || text == strconv.Itoa(member.Number)) {
			return strconv.AppendInt(out, int64(member.Number), 10), nil
		}
		if named {
			return AppendString(out, member.Name), nil
		}
		names = append(names, member.Name)
	}
	return out, fmt.Errorf("%q is not one of %s", text, strings.Join(names, ", "))
}

// appendAny keeps text that is JSON already, and makes a string of the rest.
func appendAny(out []byte, text string) ([]byte, error) {
	if text == "" {
		return append(out, "null"...), nil
	}
	if strings.EqualFold(text, "true") || strings.EqualFold(text, "false") {
		return appendBool(out, text)
	}
	buffer := bytes.NewBuffer(out)
	err := json.Compact(buffer, []byte(text))
	if err == nil {
		return buffer.Bytes(), nil
	}
	if strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[") {
		return out, fmt.Errorf("%q is not JSON: %w", text, err)
	}
	return AppendString(out, text), nil
}
