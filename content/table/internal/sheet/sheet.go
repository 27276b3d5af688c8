// Package sheet presents a worksheet or a CSV file as a stream of tidy rows that are not blank.
package sheet

import (
	"errors"
	"io"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/tickwell/tickwell/content/internal/workbook"
)

// MaxColumns limits a sheet's width, so that a stray value in column XFD does not make every row huge.
const MaxColumns = 1024

// maxTextBytes covers cells that are left out too, since a small workbook can repeat a long text in them all.
const maxTextBytes = 512 << 20

// Row is one row's text. Number counts from 1, as the spreadsheet does; Cells count from 0.
type Row struct {
	Number int
	Cells  []string
}

// Cell returns a cell's text, or "" outside the row.
func (r Row) Cell(index int) string {
	if index < 0 || index >= len(r.Cells) {
		return ""
	}
	return r.Cells[index]
}

// Sheet is read once, from top to bottom.
type Sheet struct {
	Place workbook.Place
	// Dates1904 says that serial dates count from 1904, as in workbooks from old Macs.
	Dates1904 bool

	read       func() (Row, error) // returns io.EOF after the last row
	ahead      []Row
	err        error
	merges     *merges
	display    *display // nil for CSV
	transposed bool
	textBytes  int
}

// IsCSV reports whether the sheet is a CSV file.
func (s *Sheet) IsCSV() bool { return s.Place.Sheet == "" }

// Peek returns up to count of the coming rows, and leaves them to be read.
func (s *Sheet) Peek(count int) []Row {
	for len(s.ahead) < count && s.err == nil {
		var row Row
		if row, s.err = s.read(); s.err != nil {
			break
		}
		for _, text := range row.Cells {
			s.textBytes += len(text)
		}
		if s.textBytes > maxTextBytes {
			s.err = s.Place.Errorf("the sheet holds over the limit of %d MiB of text; split it", maxTextBytes>>20)
		} else if row.Cells = tidy(row.Cells); len(row.Cells) > MaxColumns {
			s.err = s.At(len(row.Cells)-1, row.Number).Errorf("a value lies past the limit of %d columns", MaxColumns)
		} else if len(row.Cells) > 0 {
			s.ahead = append(s.ahead, s.merges.fillDown(row))
		}
	}
	return s.ahead[:min(count, len(s.ahead))]
}

// Skip drops rows that Peek has returned.
func (s *Sheet) Skip(count int) { s.ahead = s.ahead[count:] }

// Next returns the next row, or false at the end or after an error.
func (s *Sheet) Next() (Row, bool) {
	rows := s.Peek(1)
	if len(rows) == 0 {
		return Row{}, false
	}
	s.Skip(1)
	return rows[0], true
}

// Err returns what stopped the reading, unless that was the end of the sheet.
func (s *Sheet) Err() error {
	if errors.Is(s.err, io.EOF) {
		return nil
	}
	return s.err
}

// At returns the place of a row's cell as the author sees it.
func (s *Sheet) At(index, rowNumber int) workbook.Place {
	if s.transposed {
		return s.Place.At(rowNumber, index+1)
	}
	return s.Place.At(index+1, rowNumber)
}

// Width returns how many columns the cell covers: more than 1 if it is merged.
func (s *Sheet) Width(index, rowNumber int) int {
	place := s.At(index, rowNumber)
	area := s.merges.startingAt(place.Column, place.Row)
	if s.transposed {
		return area.bottom - area.top + 1
	}
	return area.right - area.left + 1
}

// Displayed returns a cell as its number format shows it, such as "007" for a stored 7.
func (s *Sheet) Displayed(row Row, index int) string {
	stored := row.Cell(index)
	if s.display == nil || !s.display.mayDiffer(stored) {
		return stored
	}
	if shown := s.display.cell(s.At(index, row.Number), s.transposed); shown != "" {
		return shown
	}
	return stored
}

// Transpose turns the columns of the unread rows into rows.
func (s *Sheet) Transpose() {
	var turned []Row
	for row, more := s.Next(); more; row, more = s.Next() {
		if row.Number > MaxColumns {
			s.err = s.At(0, row.Number).Errorf("a sheet with a field on each row has a limit of %d rows", MaxColumns)
			break
		}
		for index, text := range row.Cells {
			if index == len(turned) {
				turned = append(turned, Row{Number: index + 1, Cells: make([]string, MaxColumns)})
			}
			turned[index].Cells[row.Number-1] = text
		}
	}
	s.ahead, s.transposed = nil, true
	for _, row := range turned {
		if row.Cells = tidy(row.Cells); len(row.Cells) > 0 {
			s.ahead = append(s.ahead, row)
		}
	}
}

// KeepOnly drops every row of a transposed sheet but one.
func (s *Sheet) KeepOnly(row Row) { s.ahead = []Row{row} }

// tidy removes the differences that an author cannot see, and the empty cells at the end.
func tidy(cells []string) []string {
	width := 0
	for index, text := range cells {
		if cells[index] = norm.NFC.String(strings.TrimFunc(text, isInvisible)); cells[index] != "" {
			width = index + 1
		}
	}
	return cells[:width]
}

func isInvisible(character rune) bool {
	const zeroWidthSpace, byteOrderMark = '\u200b', '\ufeff'
	return unicode.IsSpace(character) || character == zeroWidthSpace || character == byteOrderMark
}
