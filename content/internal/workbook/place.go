package workbook

import (
	"fmt"
	"strconv"

	"github.com/xuri/excelize/v2"
)

// Place is a file, a sheet of it, or a cell. Rows and columns count from 1, and 0 means none.
// A CSV file has cells but no sheet.
type Place struct {
	File, Sheet string
	Column, Row int
}

// At returns the place of a cell on the same sheet.
func (p Place) At(column, row int) Place {
	p.Column, p.Row = column, row
	return p
}

// Cell returns the cell's name, such as "D7", or "" if the place is no cell.
func (p Place) Cell() string {
	letters, err := excelize.ColumnNumberToName(p.Column)
	if err != nil || p.Row < 1 {
		return ""
	}
	return letters + strconv.Itoa(p.Row)
}

// String reads like "tanks.xlsx: Tanks!D7".
func (p Place) String() string {
	cell := p.Cell()
	switch {
	case p.Sheet != "" && cell != "":
		return p.File + ": " + p.Sheet + "!" + cell
	case p.Sheet != "" || cell != "":
		return p.File + ": " + p.Sheet + cell
	}
	return p.File
}

// Errorf returns an error that starts with the place.
func (p Place) Errorf(format string, arguments ...any) error {
	return fmt.Errorf("%s: %w", p, fmt.Errorf(format, arguments...))
}
