package workbook

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// lineEnds covers Excel's "CSV (Macintosh)", whose lines end in a bare carriage return.
var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// CSVText decodes a CSV file. The name is used in errors.
func CSVText(name string, data []byte) (string, error) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || !utf8.Valid(decoded) {
		return "", Place{File: name}.Errorf(`the text is not UTF-8; save it as "CSV UTF-8"`)
	}
	return lineEnds.Replace(string(decoded)), nil
}
