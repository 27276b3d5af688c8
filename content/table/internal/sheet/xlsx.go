package sheet

import (
	"archive/zip"
	"io"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/tickwell/tickwell/content/internal/workbook"
)

// EachInWorkbook calls visit for each sheet whose name does not start with # or !, and stops at an error.
func EachInWorkbook(name string, data []byte, visit func(*Sheet)) error {
	file, err := workbook.Decode(name, data)
	if err != nil {
		return err
	}
	defer file.Close()
	worksheets, err := workbook.Worksheets(file, name, data)
	if err != nil {
		return err
	}
	for _, each := range worksheets {
		if strings.HasPrefix(each.Name, "#") || strings.HasPrefix(each.Name, "!") {
			continue
		}
		place := workbook.Place{File: name, Sheet: each.Name}
		if err := visitWorksheet(file, each.Part, place, visit); err != nil {
			return place.Errorf("the sheet is damaged: %w", err)
		}
	}
	return nil
}

func visitWorksheet(file *excelize.File, part *zip.File, place workbook.Place, visit func(*Sheet)) error {
	found, err := surveySheet(part)
	if err != nil {
		return err
	}
	properties, err := file.GetWorkbookProps()
	if err != nil {
		return err
	}
	rows, err := file.Rows(place.Sheet)
	if err != nil {
		return err
	}
	defer rows.Close()
	shown := newDisplay(file, place.Sheet)
	defer shown.close()
	visit(&Sheet{
		Place:     place,
		Dates1904: properties.Date1904 != nil && *properties.Date1904,
		read:      storedRows(place, rows, found),
		merges:    &found.merges,
		display:   shown,
	})
	return shown.err
}

// storedRows reads values without their number formats, which round them.
func storedRows(place workbook.Place, rows *excelize.Rows, found *survey) func() (Row, error) {
	number := 0
	return func() (Row, error) {
		if number > 0 && number == found.lastRow {
			return Row{}, io.EOF
		}
		if !rows.Next() {
			// excelize takes broken XML for the end of the sheet.
			if rows.Error() != nil || number < found.lastRow {
				return Row{}, place.Errorf("the sheet is damaged after row %d", number)
			}
			return Row{}, io.EOF
		}
		number++
		cells, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return Row{}, place.Errorf("row %d is damaged: %w", number, err)
		}
		row := Row{Number: number, Cells: cells}
		for _, column := range found.uncalculated[number] {
			row.set(column-1, uncalculated)
		}
		return row, nil
	}
}
