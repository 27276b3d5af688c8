package tilemap_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/tickwell/tickwell/internal/fuzztest"
)

func TestColumnsThatAreStyledOverAndOverAreRefused(t *testing.T) {
	saved, err := excelize.NewFile().WriteToBuffer()
	must(t, err)
	columns := bytes.Repeat([]byte(`<col min="1" max="16384"/>`), 100)
	parts := bytes.Replace(fuzztest.Unzip(t, saved.Bytes()), []byte("<sheetData"), append(columns, "<sheetData"...), 1)
	expectProblem(t, "map.xlsx", fuzztest.Zip(parts), "its ranges of columns overlap")
}

func TestLongTextThatIsMergedOverManyCellsIsRefused(t *testing.T) {
	book := excelize.NewFile()
	must(t, errors.Join(book.SetCellStr("Sheet1", "A1", strings.Repeat("é", 30_000)), book.MergeCell("Sheet1", "A1", "Z100")))
	saved, err := book.WriteToBuffer()
	must(t, err)
	expectProblem(t, "map.xlsx", saved.Bytes(), "over the limit of 1100000 cells")
}
