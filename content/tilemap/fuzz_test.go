package tilemap_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/tickwell/tickwell/asset"
	"github.com/tickwell/tickwell/content/tilemap"
	"github.com/tickwell/tickwell/internal/fuzztest"
)

// FuzzSheets reads CSV, or the XML of a workbook. A map that passes must load in a game.
func FuzzSheets(f *testing.F) {
	book := excelize.NewFile()
	for y, line := range strings.Split(cleanCSV, "\n") {
		start, _ := excelize.CoordinatesToCellName(1, y+1)
		_ = book.SetSheetRow("Sheet1", start, new(strings.Split(line, ",")))
	}
	red, _ := book.NewStyle(&excelize.Style{Fill: excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{"B05030"}}})
	_, _, _ = book.SetCellStyle("Sheet1", "A4", "A4", red), book.SetColStyle("Sheet1", "H:J", red), book.MergeCell("Sheet1", "A10", "B10")
	_, _ = book.SetCellValue("Sheet1", "D5", 1.5), book.SetCellValue("Sheet1", "D6", true)
	saved, _ := book.WriteToBuffer()
	seeds := [][]byte{
		append([]byte{1}, fuzztest.Unzip(f, saved.Bytes())...), []byte("\x00" + cleanCSV),
		[]byte("\x00[layer];;;【legend】\n,;10;;symbol;tile;#\n;,;;,;sand\n;;;10;wall\n;;;;floor\n[notes]\n"),
	}
	// One merged range may cover as many cells as a file can have.
	fuzztest.Target{Seeds: seeds, Mutations: 200, Memory: 512 << 20, Check: func(t *testing.T, data []byte) {
		name := "map.csv"
		choice, file := fuzztest.First(data)
		if choice == 1 {
			name, file = "map.xlsx", fuzztest.Zip(file)
		}
		drawing, err := tilemap.Decode(name, file)
		if err != nil {
			if !strings.HasPrefix(err.Error(), name) {
				t.Errorf("the error names no place: %v", err)
			}
			return
		}
		var written bytes.Buffer
		must(t, drawing.WriteJSON(&written))
		_, err = asset.ParseMap(written.Bytes())
		must(t, err)
		if drawing.Preview().Bounds().Empty() {
			t.Error("the preview is empty")
		}
	}}.Run(f)
}
