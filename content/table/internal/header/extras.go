package header

import (
	"strings"
	"unicode"

	"github.com/tickwell/tickwell/content/table/internal/cell"
	"github.com/tickwell/tickwell/content/table/internal/schema"
	"github.com/tickwell/tickwell/content/table/internal/sheet"
)

// isGroupRow reports whether most of a row says who receives each column. ET's "#" says nobody.
func isGroupRow(row sheet.Row) bool {
	matching, filled := tally(row, func(text string) bool {
		_, err := schema.ParseGroups(text)
		return err == nil || text == "#"
	})
	return 2*matching > filled
}

// addRow files an unmarked header row as groups or as comments.
func (l *layout) addRow(row sheet.Row) {
	if isGroupRow(row) {
		l.groups = append(l.groups, row)
	} else {
		l.comments = append(l.comments, row)
	}
}

// addRowsAbove keeps the groups and comments above a header, and passes over titles.
func (l *layout) addRowsAbove(rows []sheet.Row) {
	for position, row := range rows {
		if isGroupRow(row) || position == len(rows)-1 && l.covers(row) {
			l.addRow(row)
		}
	}
}

// addRowsBelow consumes the groups and the comment row that may come before the data.
func (l *layout) addRowsBelow(source *sheet.Sheet) {
	commented := false
	for ahead := source.Peek(1); len(ahead) > 0; ahead = source.Peek(1) {
		row := ahead[0]
		if _, fits := l.countFits(row); fits > 0 {
			return
		}
		if !isGroupRow(row) {
			if commented || !l.isCommentRow(source, row) {
				return
			}
			commented = true
		}
		l.addRow(row)
		source.Skip(1)
	}
}

// isCommentRow decides about a row in which no value fits its type, and warns where it has little to go on.
func (l *layout) isCommentRow(source *sheet.Sheet, row sheet.Row) bool {
	const advice = "start a row of comments with ##"
	misfits, _ := l.countFits(row)
	first := l.firstIndex()
	firstMisfits, _ := l.countFits(sheet.Row{Cells: row.Cells[:min(first+1, len(row.Cells))]})
	switch {
	case strings.EqualFold(row.Cell(first), l.names.Cell(first)) || strings.HasPrefix(row.Cell(first), "##"):
		return true
	case misfits > 1 && len(l.comments) == 0:
		return true
	case misfits > 1 || firstMisfits > 0 && len(l.comments) == 0:
		l.warn(source, row, "this row was taken for comments, since its text does not fit the types; "+advice)
		return true
	case len(l.comments) > 0:
	case misfits == 1:
		l.warn(source, row, "this row was taken for data, since only one cell does not fit its type; "+advice)
	case l.isAllText() && len(l.groups) == 0 && l.names.Number != l.types.Number:
		l.warn(source, row, "this row was taken for data, since every column is text; "+advice)
	}
	return false
}

// firstIndex returns the table's leftmost cell.
func (l *layout) firstIndex() int {
	for index, text := range l.types.Cells {
		if text != "" {
			return index
		}
	}
	return 0
}

func (l *layout) isAllText() bool {
	texts, filled := tally(l.types, func(text string) bool {
		column, err := schema.ParseColumn(text)
		return err == nil && column.Type.TakesAnyText()
	})
	return texts == filled
}

// countFits counts the cells that are words where a value belongs, and those that are values. A cell such as "1O1"
// or "0=off" counts as a mistyped value unless more cells are words. Columns of text show nothing either way.
func (l *layout) countFits(row sheet.Row) (misfits, fits int) {
	var encoder cell.Encoder
	mistyped := 0
	for index, text := range row.Cells {
		column, err := schema.ParseColumn(l.types.Cell(index))
		if text == "" || err != nil || column.Type.TakesAnyText() {
			continue
		}
		_, err = encoder.Append(nil, column.Type, text)
		isWords := strings.IndexFunc(text, unicode.IsDigit) != 0 && strings.ContainsFunc(text, unicode.IsLetter)
		switch {
		case column.Type.Kind == schema.Bool && isOneOf(text, "on", "off"):
			// These are booleans, but as likely a column's name.
		case err == nil || sheet.Fault(text) != nil:
			fits++
		case isWords:
			misfits++
		default:
			mistyped++
		}
	}
	if mistyped >= misfits {
		fits += mistyped
	}
	return misfits, fits
}

func (l *layout) warn(source *sheet.Sheet, row sheet.Row, format string, arguments ...any) {
	l.warnings = append(l.warnings, source.At(l.firstIndex(), row.Number).Errorf(format, arguments...))
}
