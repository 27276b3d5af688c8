package header

import (
	"strings"

	"github.com/tickwell/tickwell/content/table/internal/sheet"
)

// findInline reads xlsx2json's header: one row of "name#type".
func findInline(source *sheet.Sheet) (*layout, error) {
	rows := source.Peek(SearchRows)
	if types := findTypeRow(rows); types >= 0 {
		rows = rows[:types]
	}
	for position, row := range rows {
		if matching, _ := tally(row, isInlineHeading); matching == 0 {
			continue
		}
		found := &layout{marker: noMarker, names: sheet.Row{Number: row.Number}, types: sheet.Row{Number: row.Number}}
		for _, text := range row.Cells {
			name, typeText := cutHeading(text)
			found.names.Cells = append(found.names.Cells, name)
			found.types.Cells = append(found.types.Cells, typeText)
		}
		found.addRowsAbove(rows[:position])
		source.Skip(position + 1)
		found.addRowsBelow(source)
		return found, nil
	}
	return nil, nil
}

func isInlineHeading(text string) bool {
	name, typeText := cutHeading(text)
	return name != text && name != "" && isType(typeText)
}

// cutHeading parts a name from its type. In xlsx2json a bare name takes any value, and #id marks the key.
func cutHeading(text string) (name, typeText string) {
	if text == "" || IsLeftOut(text) {
		return text, ""
	}
	name, typeText, typed := strings.Cut(text, "#")
	switch typeText = strings.TrimSpace(typeText); {
	case !typed:
		typeText = "any"
	case isOneOf(typeText, "id"):
		typeText = "string#key"
	}
	return strings.TrimSpace(name), typeText
}
