package workbook

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxRowBytes bounds a row of CSV, which is read whole, at up to 80 times its size.
const maxRowBytes = mebibyte

// lineEnds covers Excel's "CSV (Macintosh)", whose lines end in a bare carriage return.
var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// CSVText decodes a CSV file. The name is used in errors.
func CSVText(name string, data []byte) (string, error) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || !utf8.Valid(decoded) {
		return "", Place{File: name}.Errorf(`the text is not UTF-8; save it as "CSV UTF-8"`)
	}
	text := lineEnds.Replace(string(decoded))
	if line := findLongRow(text); line > 0 {
		return "", Place{File: name}.Errorf("line %d starts a row of over the limit of %d MiB; a quote may have been left open", line, maxRowBytes/mebibyte)
	}
	return text, nil
}

// findLongRow returns the first line of a row that is over the limit, or 0.
func findLongRow(text string) int {
	number, first, size, quotes := 0, 1, 0, 0
	for line := range strings.Lines(text) {
		number++
		if size += len(line); size > maxRowBytes {
			return first
		}
		if quotes += strings.Count(line, `"`); quotes%2 == 0 {
			first, size = number+1, 0
		}
	}
	return 0
}
