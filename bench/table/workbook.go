package main

import (
	"archive/zip"
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/xuri/excelize/v2"
)

const (
	sheetPart   = "xl/worksheets/sheet1.xml"
	stringsPart = "xl/sharedStrings.xml"
	namespace   = `xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"`
)

// sharedStrings is a workbook's table of text. Excel keeps all text there; excelize's stream writer does not.
type sharedStrings struct {
	positions map[string]int
	items     bytes.Buffer
}

func (s *sharedStrings) positionOf(text string) int {
	if _, known := s.positions[text]; !known {
		s.positions[text] = len(s.positions)
		fmt.Fprintf(&s.items, "<si><t>%s</t></si>", text)
	}
	return s.positions[text]
}

// writeWorkbook saves a workbook of one sheet, whose rows are XML.
func writeWorkbook(path string, writeRows func(io.Writer, *sharedStrings)) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	archive := zip.NewWriter(file)
	texts := &sharedStrings{positions: map[string]int{}}
	return errors.Join(
		copyFixedParts(archive),
		writePart(archive, sheetPart, func(out io.Writer) {
			fmt.Fprintf(out, "<worksheet %s><sheetData>", namespace)
			writeRows(out, texts)
			fmt.Fprint(out, "</sheetData></worksheet>")
		}),
		writePart(archive, stringsPart, func(out io.Writer) { fmt.Fprintf(out, "<sst %s>%s</sst>", namespace, &texts.items) }),
		archive.Close(),
		file.Close(),
	)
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
func copyFixedParts(archive *zip.Writer) error {
	template := excelize.NewFile()
	_, styleErr := template.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	textErr := template.SetCellStr("Sheet1", "A1", "text")
	saved, err := template.WriteToBuffer()
	if err := errors.Join(styleErr, textErr, err); err != nil {
		return err
	}
	parts, err := zip.NewReader(bytes.NewReader(saved.Bytes()), int64(saved.Len()))
	if err != nil {
		return err
	}
	for _, part := range parts.File {
		if part.Name != sheetPart && part.Name != stringsPart {
			err = errors.Join(err, archive.Copy(part))
		}
	}
	return err
}
