package sheet

import (
	"archive/zip"
	"errors"
	"fmt"

	"github.com/xuri/excelize/v2"

	"github.com/tickwell/tickwell/content/internal/workbook"
)

// maxSheetBytes limits a sheet's unzipped XML, so that one which is formatted
// far past its content is answered within seconds.
const maxSheetBytes = 64 << 20

// ReadWorkbook reads every worksheet of an .xlsx file, in order. The name is used in errors.
func ReadWorkbook(name string, data []byte) ([]*Sheet, error) {
	book, err := workbook.Decode(name, data)
	if err != nil {
		return nil, err
	}
	defer book.Close()
	worksheets, err := workbook.Worksheets(book, name, data)
	if err != nil {
		return nil, err
	}
	var sheets []*Sheet
	shared, fills := &budget{}, readPalette(book)
	for _, each := range worksheets {
		next := &scanner{sheet: newSheet(workbook.Place{File: name, Sheet: each.Name}, shared), fills: fills}
		if err := next.read(book, each.Part); err != nil {
			return nil, next.sheet.Place.Errorf("%w", err)
		}
		sheets = append(sheets, next.sheet)
	}
	return sheets, nil
}

func (s *scanner) read(book *excelize.File, part *zip.File) error {
	file, err := part.Open()
	if err != nil {
		return err
	}
	defer file.Close()
	if part.UncompressedSize64 > maxSheetBytes {
		return fmt.Errorf("the sheet unzips to over the limit of %d MiB; delete formatted empty rows", maxSheetBytes>>20)
	}
	if err := s.scan(file); err != nil {
		return err
	}
	if err := s.readText(book); err != nil {
		return err
	}
	return s.spreadMerges()
}

// readText leaves shared, inline and rich strings to excelize.
func (s *scanner) readText(book *excelize.File) error {
	rows, err := book.Rows(s.sheet.Place.Sheet)
	if err != nil {
		return err
	}
	for row := 1; err == nil && row <= s.lastTextRow && rows.Next(); row++ {
		var texts []string
		if texts, err = rows.Columns(excelize.Options{RawCellValue: true}); err == nil {
			err = s.sheet.setRow(row, texts)
		}
	}
	return errors.Join(err, rows.Close())
}
