// Package header finds out how a sheet is laid out, and reads its columns.
package header

import (
	"strings"
	"unicode"

	"github.com/tickwell/tickwell/content/table/internal/schema"
	"github.com/tickwell/tickwell/content/table/internal/sheet"
)

// SearchRows is how many rows, not counting blank ones, are searched for a header.
const SearchRows = 50

// Header is a sheet's columns. Once it is read, the sheet's next row is the first row of data.
type Header struct {
	Columns []schema.Column
	// Width is how many cells the header covers, left-out columns included.
	Width int
	// Margin holds the cells of a row that may mark it: Luban's marker column, or those left of the table.
	Margin []int
	// KeyValue says that the sheet is one object, with a field on each row.
	KeyValue bool
	Warnings []error

	layout *layout
}

// layout is the rows that play each part in a header.
type layout struct {
	names, types sheet.Row
	groups       []sheet.Row
	comments     []sheet.Row
	marker       int // Luban's marker column, or noMarker
	keyValue     bool
	warnings     []error
}

const noMarker = -1

// Read consumes a sheet's header. It returns nil and no errors for a sheet that holds no table.
func Read(source *sheet.Sheet) (*Header, []error) {
	for _, find := range []func(*sheet.Sheet) (*layout, error){findLuban, findKeyValue, findInline, findPlain} {
		found, err := find(source)
		if err != nil {
			return nil, []error{err}
		}
		if found != nil {
			return found.read(source)
		}
	}
	return nil, nil
}

// Score rates how much the start of a sheet looks like a header. It tells which separator a CSV file uses.
func Score(source *sheet.Sheet) (points int) {
	for _, row := range source.Peek(SearchRows) {
		for _, text := range row.Cells {
			if isType(text) || isInlineHeading(text) || isOneOf(text, "##var", "##type") {
				points++
			}
		}
	}
	return points
}

// Describes reports whether the header has anything to say about a cell of each row, even to leave it out.
func (h *Header) Describes(index int) bool {
	for _, column := range h.Columns {
		if index >= column.Index && index < column.Index+column.Span {
			return true
		}
	}
	return index == h.layout.marker || !h.layout.isBlank(index)
}

func (l *layout) isBlank(index int) bool {
	return l.names.Cell(index) == "" && l.types.Cell(index) == "" && l.comment(index) == ""
}

func (l *layout) comment(index int) string {
	var parts []string
	for _, row := range l.comments {
		parts = append(parts, strings.FieldsFunc(row.Cell(index), isGap)...)
	}
	return strings.Join(parts, " ")
}

// isGap includes the characters that Go refuses even in a comment.
func isGap(character rune) bool {
	return unicode.IsSpace(character) || unicode.IsControl(character) || character == '\ufeff'
}

// IsLeftOut reports whether a name marks its column or row as not to be exported.
func IsLeftOut(name string) bool {
	return strings.HasPrefix(name, "#") || strings.HasPrefix(name, "!") || strings.HasPrefix(name, "//")
}

func isType(text string) bool {
	if text == "" {
		return false
	}
	_, err := schema.ParseColumn(text)
	return err == nil
}

func isOneOf(text string, words ...string) bool {
	for _, word := range words {
		if strings.EqualFold(text, word) {
			return true
		}
	}
	return false
}

// tally counts a row's filled cells, and those of them that match.
func tally(row sheet.Row, matches func(string) bool) (matching, filled int) {
	for _, text := range row.Cells {
		if text == "" {
			continue
		}
		filled++
		if matches(text) {
			matching++
		}
	}
	return matching, filled
}
