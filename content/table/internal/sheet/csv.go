package sheet

import (
	"encoding/csv"
	"errors"
	"strings"

	"github.com/tickwell/tickwell/content/internal/workbook"
)

// FromCSV reads a CSV file with the separator that score rates highest. Spreadsheets choose it by locale.
func FromCSV(name string, data []byte, score func(*Sheet) int) (*Sheet, error) {
	place := workbook.Place{File: name}
	text, err := workbook.CSVText(name, data)
	if err != nil {
		return nil, err
	}
	var best *Sheet
	bestScore := -1
	for _, separator := range ",;\t" {
		candidate := &Sheet{Place: place, read: csvRows(place, text, separator)}
		if points := score(candidate); points > bestScore {
			best, bestScore = candidate, points
		}
	}
	return best, nil
}

func csvRows(place workbook.Place, text string, separator rune) func() (Row, error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = separator
	reader.FieldsPerRecord = -1
	reader.TrimLeadingSpace = separator != '\t'
	return func() (Row, error) {
		cells, err := reader.Read()
		if broken, ok := errors.AsType[*csv.ParseError](err); ok {
			return Row{}, place.At(len(cells)+1, broken.StartLine).Errorf(
				"%w; put the value in quotes, and double the quotes inside it", broken.Err)
		}
		if err != nil {
			return Row{}, err
		}
		line, _ := reader.FieldPos(0)
		return Row{Number: line, Cells: cells}, nil
	}
}
