package tilemap_test

import (
	"bytes"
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
