package sheet

import (
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/tickwell/tickwell/content/internal/workbook"
)

const (
	// Excel's built-in number formats that leave a value as it is.
	generalFormat, textFormat = 0, 49
	// shownDigits is how many digits of a number Excel shows.
	shownDigits = 15
)

// display reads a sheet a second time, with number formats applied. It starts only when a cell needs it.
type display struct {
	file       *excelize.File
	sheet      string
	hasFormats bool
	rows       *excelize.Rows
	rowsRead   int
	kept       map[int][]string
	err        error
}

func newDisplay(file *excelize.File, sheet string) *display {
	shown := &display{file: file, sheet: sheet, kept: map[int][]string{}}
	if file.Styles == nil || file.Styles.CellXfs == nil {
		return shown
	}
	for _, style := range file.Styles.CellXfs.Xf {
		if format := style.NumFmtID; format != nil && *format != generalFormat && *format != textFormat {
			shown.hasFormats = true
		}
	}
	return shown
}

// mayDiffer reports whether Excel might show something other than the stored text.
func (d *display) mayDiffer(stored string) bool {
	if stored == "" || strings.Trim(stored, "0123456789.+-Ee") != "" {
		return false
	}
	_, err := strconv.ParseFloat(stored, 64)
	mayBeBoolean := stored == "0" || stored == "1"
	return err == nil && (d.hasFormats || mayBeBoolean || len(stored) > shownDigits)
}

// cell returns what a cell shows. Rows must be asked for in order, unless keepRows is set.
func (d *display) cell(place workbook.Place, keepRows bool) string {
	if d.rows == nil && d.err == nil {
		d.rows, d.err = d.file.Rows(d.sheet)
	}
	for d.err == nil && d.rowsRead < place.Row && d.rows.Next() {
		if !keepRows {
			clear(d.kept)
		}
		d.rowsRead++
		d.kept[d.rowsRead], d.err = d.rows.Columns()
	}
	return strings.TrimSpace(Row{Cells: d.kept[place.Row]}.Cell(place.Column - 1))
}

func (d *display) close() {
	if d.rows != nil {
		d.rows.Close()
	}
}
