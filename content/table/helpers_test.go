package table_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/tickwell/tickwell/content/table"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// enterEmptyFolder makes paths in messages short.
func enterEmptyFolder(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	must(t, os.Mkdir("in", 0o700))
}

func writeText(t *testing.T, name, text string) {
	t.Helper()
	must(t, os.WriteFile(filepath.Join("in", name), []byte(text), 0o600))
}

// newWorkbook takes sheet names and grids in turn. A grid has a line for each row, and "¦" between cells.
func newWorkbook(t *testing.T, namesAndGrids ...string) *excelize.File {
	t.Helper()
	file := excelize.NewFile()
	must(t, file.SetSheetName("Sheet1", namesAndGrids[0]))
	for at := 0; at < len(namesAndGrids); at += 2 {
		name := namesAndGrids[at]
		_, err := file.NewSheet(name)
		must(t, err)
		for index, line := range strings.Split(namesAndGrids[at+1], "\n") {
			cells := strings.Split(line, "¦")
			start, err := excelize.CoordinatesToCellName(1, index+1)
			must(t, err)
			must(t, file.SetSheetRow(name, start, &cells))
		}
	}
	return file
}

func writeWorkbook(t *testing.T, name string, namesAndGrids ...string) {
	t.Helper()
	must(t, newWorkbook(t, namesAndGrids...).SaveAs(filepath.Join("in", name)))
}

// convert converts the folder "in", by default to "out".
func convert(t *testing.T, outputs ...table.Output) (table.Result, error) {
	t.Helper()
	if len(outputs) == 0 {
		outputs = []table.Output{{Dir: "out"}}
	}
	return table.Convert(t.Context(), table.Options{Inputs: []string{"in"}, Outputs: outputs, CacheDir: "cache"})
}

func mustConvert(t *testing.T, outputs ...table.Output) table.Result {
	t.Helper()
	result, err := convert(t, outputs...)
	must(t, err)
	return result
}

func wantJSON(t *testing.T, path, want string) {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	var got bytes.Buffer
	must(t, json.Compact(&got, data))
	if got.String() != want {
		t.Errorf("%s:\n got %s\nwant %s", path, &got, want)
	}
}

// wantLines checks that each line of a message holds the next of the wanted texts.
func wantLines(t *testing.T, lines []string, want ...string) {
	t.Helper()
	if len(lines) != len(want) {
		t.Fatalf("got %q, want %q", lines, want)
	}
	for index, line := range lines {
		if !strings.Contains(filepath.ToSlash(line), want[index]) {
			t.Errorf("got %q, want %q", line, want[index])
		}
	}
}

func wantFaults(t *testing.T, want ...string) {
	t.Helper()
	_, err := convert(t)
	if err == nil {
		t.Fatalf("got no error, want %q", want)
	}
	wantLines(t, strings.Split(err.Error(), "\n"), want...)
}
