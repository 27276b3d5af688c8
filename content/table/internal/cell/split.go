package cell

import (
	"encoding/json"
	"strings"
	"unicode/utf8"

	"github.com/tickwell/tickwell/content/table/internal/schema"
)

// With no #sep, a cell is split at the first of these sets that it uses, so "1,2;3,4" is two pairs.
var usualSeparators = []string{"|", ";；", "\n", commas}

const (
	commas    = ",，"
	pairMarks = ":：="
)

// items splits the text of a list, map or object. A separator at the very end is dropped.
func items(container *schema.Type, text string) []string {
	if text == "" {
		return nil
	}
	nested := container.Element == nil || container.Element.Kind != schema.String
	parts := split(text, separatorsFor(container, text), nested)
	if parts[len(parts)-1] == "" {
		parts = parts[:len(parts)-1]
	}
	return parts
}

func separatorsFor(container *schema.Type, text string) string {
	if container.Separators != "" {
		return container.Separators
	}
	// Bars, semicolons and full-width commas are ordinary punctuation in text.
	if container.Kind == schema.List && container.Element.Kind == schema.String {
		return ","
	}
	for _, separators := range usualSeparators {
		if separators == commas && commasBelongInside(container, text) {
			break
		}
		if len(split(text, separators, true)) > 1 {
			return separators
		}
	}
	return ""
}

// commasBelongInside reports whether "1,2" is one composite item and not two.
func commasBelongInside(container *schema.Type, text string) bool {
	return container.Element != nil && container.Element.IsComposite() && !strings.ContainsAny(text, "[{(")
}

// split cuts text at separators outside quotes and, if nested, outside brackets.
func split(text, separators string, nested bool) (parts []string) {
	start, depth := 0, 0
	for at := 0; at < len(text); {
		character, size := utf8.DecodeRuneInString(text[at:])
		switch {
		case character == '"' && opensQuotation(text[start:at]):
			size = max(quotedLength(text[at:]), 1)
		case depth == 0 && strings.ContainsRune(separators, character):
			parts = append(parts, strings.TrimSpace(text[start:at]))
			start = at + size
		case nested && strings.ContainsRune("[{(", character):
			depth++
		case nested && depth > 0 && strings.ContainsRune("]})", character):
			depth--
		}
		at += size
	}
	return append(parts, strings.TrimSpace(text[start:]))
}

// opensQuotation tells an item's opening quote from an inch mark or a quotation inside a sentence.
func opensQuotation(before string) bool {
	last, size := utf8.DecodeLastRuneInString(strings.TrimRight(before, " "))
	return size == 0 || strings.ContainsRune("[{(|;"+commas+pairMarks, last)
}

// quotedLength returns the length of the quotation that text starts with, or 0 if it is never closed.
func quotedLength(text string) int {
	for at := 1; at < len(text); at++ {
		switch text[at] {
		case '\\':
			at++
		case '"':
			return at + 1
		}
	}
	return 0
}

// unwrap removes one of the pairs of brackets, such as "[]", if it encloses the whole text.
func unwrap(text string, pairs ...string) string {
	for _, pair := range pairs {
		opening, closing := pair[:1], pair[1:]
		if !strings.HasPrefix(text, opening) || !strings.HasSuffix(text, closing) {
			continue
		}
		// In "[1],[2]" the first bracket closes early, which shows as a closing one at depth 0.
		if inner := text[1 : len(text)-1]; len(split(inner, closing, true)) == 1 {
			return strings.TrimSpace(inner)
		}
	}
	return text
}

// unquote removes the quotes from an item that is one JSON string.
func unquote(item string) string {
	var text string
	if strings.HasPrefix(item, `"`) && json.Unmarshal([]byte(item), &text) == nil {
		return text
	}
	return item
}

// cutPair reads "name:value" or "name=value".
func cutPair(item string) (name, value string, found bool) {
	parts := split(item, pairMarks, true)
	if len(parts) == 1 {
		return "", item, false
	}
	rest := strings.TrimSpace(item[len(parts[0]):])
	_, markSize := utf8.DecodeRuneInString(rest)
	return unquote(parts[0]), strings.TrimSpace(rest[markSize:]), true
}
