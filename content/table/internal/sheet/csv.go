package sheet

import (
	"encoding/csv"
	"errors"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tickwell/tickwell/content/internal/workbook"
)

// FromCSV reads a CSV file with the separator that score rates highest. Spreadsheets choose it by locale.
func FromCSV(name string, data []byte, score func(*Sheet) int) (*Sheet, error) {
	place := workbook.Place{File: name}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || !utf8.Valid(data) {
		return nil, place.Errorf(`the text is not UTF-8; save it as "CSV UTF-8"`)
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))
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
