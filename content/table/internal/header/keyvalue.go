package header

import (
	"slices"

	"github.com/tickwell/tickwell/content/table/internal/sheet"
)

// findKeyValue reads a sheet with the headings key, type and value as a table of one row, turned on its side.
func findKeyValue(source *sheet.Sheet) (*layout, error) {
	rows := source.Peek(SearchRows)
	position := slices.IndexFunc(rows, func(row sheet.Row) bool {
		return heading(row, "key", "name") >= 0 && heading(row, "type") >= 0 && heading(row, "value") >= 0
	})
	if position < 0 {
		return nil, nil
	}
	headings := rows[position]
	// An ordinary table may have columns with these names, but then it has a row of types.
	if types := findTypeRow(rows); types >= 0 && isType(rows[types].Cell(heading(headings, "value"))) &&
		isType(rows[types].Cell(heading(headings, "key", "name"))) {
		return nil, nil
	}
	source.Skip(position + 1)
	source.Transpose()
	under := func(words ...string) sheet.Row {
		number := heading(headings, words...) + 1
		for _, row := range source.Peek(sheet.MaxColumns) {
			if row.Number == number {
				return row
			}
		}
		return sheet.Row{Number: number}
	}
	found := &layout{
		names:    under("key", "name"),
		types:    under("type"),
		groups:   []sheet.Row{under("group", "groups")},
		comments: []sheet.Row{under("comment", "desc", "description", "note", "notes")},
		marker:   noMarker,
		keyValue: true,
	}
	source.KeepOnly(under("value"))
	return found, nil
}

// heading returns the cell that holds one of the words, trying them in order, or -1.
func heading(row sheet.Row, words ...string) int {
	for _, word := range words {
		if index := slices.IndexFunc(row.Cells, func(text string) bool { return isOneOf(text, word) }); index >= 0 {
			return index
		}
	}
	return -1
}
