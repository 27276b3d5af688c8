package table

import (
	"github.com/tickwell/tickwell/content/internal/workbook"
	"github.com/tickwell/tickwell/content/table/internal/cell"
)

// decimalMarks watches a CSV file for "12.000" along with "4,5". Alone the first is twelve, but a spreadsheet
// that writes the second means twelve thousand.
type decimalMarks struct {
	commaCell              string
	pointText, pointColumn string
	pointPlace             workbook.Place
	reported               bool
}

// note takes a fractional column's cell, and returns an error the first time that both spellings have been seen.
func (d *decimalMarks) note(text, column string, place workbook.Place) error {
	if d.commaCell == "" && cell.HasDecimalComma(text) {
		d.commaCell = place.Cell()
	}
	if d.pointText == "" && cell.MayGroupWithPoint(text) {
		d.pointText, d.pointColumn, d.pointPlace = text, column, place
	}
	if d.reported || d.commaCell == "" || d.pointText == "" {
		return nil
	}
	d.reported = true
	return d.pointPlace.Errorf("%s: %q could be thousands, since %s has a decimal comma; "+
		"write numbers without thousands marks, and with one kind of decimal mark", d.pointColumn, d.pointText, d.commaCell)
}
