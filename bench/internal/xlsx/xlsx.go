// Package xlsx writes large workbooks quickly, with their text in the shared
// table as Excel keeps it. excelize's stream writer does not.
package xlsx

import (
	"archive/zip"
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"html"
	"io"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/tickwell/tickwell/internal/files"
)

const (
	sheetPrefix = "xl/worksheets/sheet"
	stringsPart = "xl/sharedStrings.xml"
	namespace   = `xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"`
)

// Sheet is being written from the top down. Its Writer takes rows as XML.
type Sheet struct {
	io.Writer
	rows   int
	merges bytes.Buffer
	texts  *sharedStrings
}

// Row writes the next row. A nil value leaves its cell out.
func (s *Sheet) Row(values ...any) {
	s.rows++
	fmt.Fprintf(s, `<row r="%d">`, s.rows)
	for column, value := range values {
		if text, isText := value.(string); isText {
			fmt.Fprintf(s, `<c r="%s" t="s"><v>%d</v></c>`, cellName(column+1, s.rows), s.texts.positionOf(text))
		} else if value != nil {
			fmt.Fprintf(s, `<c r="%s"><v>%v</v></c>`, cellName(column+1, s.rows), value)
		}
	}
	fmt.Fprint(s, "</row>")
}

// Merge joins cells from a column of the next row, which counts from 1.
func (s *Sheet) Merge(column, width, height int) {
	fmt.Fprintf(&s.merges, `<mergeCell ref="%s:%s"/>`, cellName(column, s.rows+1), cellName(column+width-1, s.rows+height))
}

func cellName(column, row int) string {
	name, _ := excelize.CoordinatesToCellName(column, row) // A bad place gives a workbook that is refused.
	return name
}

type sharedStrings struct {
	positions map[string]int
	items     bytes.Buffer
}

func (s *sharedStrings) positionOf(text string) int {
	if _, known := s.positions[text]; !known {
		s.positions[text] = len(s.positions)
		fmt.Fprintf(&s.items, "<si><t>%s</t></si>", html.EscapeString(text))
	}
	return s.positions[text]
}

// Write saves a workbook whose sheets are named Sheet1, Sheet2 and so on.
func Write(path string, sheets ...func(*Sheet)) error {
	return files.Write(path, func(file io.Writer) error {
		archive, texts := zip.NewWriter(file), &sharedStrings{positions: map[string]int{}}
		err := copyFixedParts(archive, len(sheets))
		for index, fill := range sheets {
			err = errors.Join(err, writePart(archive, fmt.Sprint(sheetPrefix, index+1, ".xml"), func(out io.Writer) {
				sheet := &Sheet{Writer: out, texts: texts}
				fmt.Fprintf(out, "<worksheet %s><sheetData>", namespace)
				fill(sheet)
				fmt.Fprintf(out, "</sheetData><mergeCells>%s</mergeCells></worksheet>", &sheet.merges)
			}))
		}
		writeTexts := func(out io.Writer) { fmt.Fprintf(out, "<sst %s>%s</sst>", namespace, &texts.items) }
		return errors.Join(err, writePart(archive, stringsPart, writeTexts), archive.Close())
	})
}

func writePart(archive *zip.Writer, name string, write func(io.Writer)) error {
	part, err := archive.Create(name)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriter(part)
	write(buffered)
	return buffered.Flush()
}

// copyFixedParts takes the rest of a workbook from one that excelize makes, with some text and a bold style.
func copyFixedParts(archive *zip.Writer, sheets int) error {
	template := excelize.NewFile()
	_, err := template.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	for number := 2; number <= sheets && err == nil; number++ {
		_, err = template.NewSheet(fmt.Sprint("Sheet", number))
	}
	textErr := template.SetCellStr("Sheet1", "A1", "text")
	saved, saveErr := template.WriteToBuffer()
	if err := errors.Join(err, textErr, saveErr); err != nil {
		return err
	}
	parts, err := zip.NewReader(bytes.NewReader(saved.Bytes()), int64(saved.Len()))
	if err != nil {
		return err
	}
	for _, part := range parts.File {
		if !strings.HasPrefix(part.Name, sheetPrefix) && part.Name != stringsPart {
			err = errors.Join(err, archive.Copy(part))
		}
	}
	return err
}
