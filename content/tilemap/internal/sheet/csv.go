package sheet

import (
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"strings"

	"github.com/tickwell/tickwell/content/internal/workbook"
)

// maxCSVBytes is several times what the largest map takes. It bounds a single record, which is read whole.
const maxCSVBytes = 8 << 20

// ReadCSV reads text whose cells are divided by commas, semicolons or tabs. Any
// of those may also be a tile, so the separator is taken from the first group of
// what header matches. The name is used in errors.
func ReadCSV(name string, data []byte, header *regexp.Regexp) (*Sheet, error) {
	result := newSheet(workbook.Place{File: name}, &budget{})
	if len(data) > maxCSVBytes {
		return nil, result.Place.Errorf("the file is over the limit of %d MiB for CSV", maxCSVBytes>>20)
	}
	text, err := workbook.CSVText(name, data)
	if err != nil {
		return nil, err
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.FieldsPerRecord = -1
	if match := header.FindStringSubmatch(text); match != nil {
		reader.Comma = rune(match[1][0])
	}
	// With tabs, trimming would swallow empty cells.
	reader.TrimLeadingSpace = reader.Comma != '\t'
	// The reader passes over empty lines, which are rows, and a quoted cell may hold line breaks, which are not.
	quotedBreaks := 0
	for {
		record, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return result, nil
		}
		if err == nil {
			line, _ := reader.FieldPos(0)
			err = result.setRow(line-quotedBreaks, record)
		}
		if err != nil {
			return nil, result.Place.Errorf("%w", err)
		}
		for _, field := range record {
			quotedBreaks += strings.Count(field, "\n")
		}
	}
}
