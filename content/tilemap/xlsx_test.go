package tilemap_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/tickwell/tickwell/content/tilemap"
)

const (
	sand  = "EEDD99"
	water = "3366CC"
	red   = "CC0000"
)

// book is a workbook under construction, with the sheets Legend and Map.
type book struct {
	t    *testing.T
	file *excelize.File
}

// paintedBook draws a map of 3 x 2 by fill alone, but for a spawn typed on the water.
func paintedBook(t *testing.T) book {
	result := book{t: t, file: excelize.NewFile()}
	must(t, result.file.SetSheetName("Sheet1", "Legend"))
	_, err := result.file.NewSheet("Map")
	must(t, err)
	result.write("Legend", "A1", "[legend]")
	result.write("Legend", "A2", "symbol", "tile", "object", "team")
	result.write("Legend", "A3", nil, "sand")
	result.write("Legend", "A4", "~", "water")
	result.write("Legend", "A5", 1, nil, "spawn", 1)
	result.paint("Legend", "A3", "A3", sand)
	result.paint("Legend", "A4", "A4", water)
	result.paint("Legend", "A5", "A5", red)
	result.write("Map", "B2", "[layer]")
	result.paint("Map", "B3", "D4", sand)
	result.paint("Map", "C4", "D4", water)
	result.write("Map", "D4", 1)
	return result
}

const paintedJSON = `{"legend":{"a":"sand","~":"water"},"rows":["aaa","a~~"],"objects":[{"kind":"spawn","team":1,"x":2,"y":1}]}`

func (b book) write(sheet, cell string, values ...any) {
	must(b.t, b.file.SetSheetRow(sheet, cell, &values))
}

func (b book) style(fill string) int {
	style, err := b.file.NewStyle(&excelize.Style{Fill: excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{fill}}})
	must(b.t, err)
	return style
}

func (b book) paint(sheet, from, to, fill string) {
	must(b.t, b.file.SetCellStyle(sheet, from, to, b.style(fill)))
}

// themed paints with the theme's first accent, as Excel's colour menu does.
func (b book) themed(sheet, from, to string, tint float64) {
	const firstAccent = 4
	style := b.style(fmt.Sprintf("%06X", len(b.file.Styles.Fills.Fill)))
	colour := b.file.Styles.Fills.Fill[*b.file.Styles.CellXfs.Xf[style].FillID].PatternFill.FgColor
	colour.RGB, colour.Theme, colour.Tint = "", new(firstAccent), tint
	must(b.t, b.file.SetCellStyle(sheet, from, to, style))
}

func (b book) bytes() []byte {
	saved, err := b.file.WriteToBuffer()
	must(b.t, err)
	return saved.Bytes()
}

func TestAPatternIsAFillLikeAnyOther(t *testing.T) {
	for _, fill := range []excelize.Fill{{Type: "pattern", Pattern: 9, Color: []string{red}}, {Type: "gradient", Color: []string{red, sand}}} {
		b := paintedBook(t)
		// With this, an empty cell would be sand.
		b.paint("Legend", "A3", "A3", "FFFFFF")
		b.paint("Map", "B3", "D3", "FFFFFF")
		style, err := b.file.NewStyle(&excelize.Style{Fill: fill})
		must(t, err)
		must(t, b.file.SetCellStyle("Map", "B4", "B4", style))
		if _, err := tilemap.Decode("a.xlsx", b.bytes()); !strings.Contains(fmt.Sprint(err), "Map!B4: the fill colour ("+fill.Type) {
			t.Errorf("got %v", err)
		}
		b.write("Legend", "A6", "L", "lava")
		must(t, b.file.SetCellStyle("Legend", "A6", "A6", style))
		if drawing, err := tilemap.Decode("a.xlsx", b.bytes()); err != nil || drawing.Map.Rows[1] != "L~~" {
			t.Errorf("got %+v, %v", drawing, err)
		}
	}
}

func TestAnAccentIsTheSameHoweverItIsEncoded(t *testing.T) {
	drawing, err := tilemap.Decode("a.csv", []byte("[legend]\nsymbol,tile\n.,pr\u00e9\n_,pre\u0301\n[layer]\n.,_\n"))
	if err != nil || fmt.Sprint(drawing.Map.Tiles(drawing.Map.Rows)) != "[pr\u00e9 pr\u00e9]" {
		t.Errorf("got %+v, %v", drawing, err)
	}
}

func TestOrdinaryWorkbookHabitsGiveTheSameMap(t *testing.T) {
	for name, change := range map[string]func(book){
		"clean": func(book) {},
		"numbers as text": func(b book) {
			b.write("Map", "D4", " 1")
			b.write("Legend", "D5", "1")
		},
		"text over a fill": func(b book) {
			b.paint("Map", "C4", "C4", sand)
			b.write("Map", "C4", "~")
		},
		"white around it": func(b book) { b.paint("Map", "E1", "H9", "FFFFFF") },
		"merged tiles": func(b book) {
			must(t, b.file.MergeCell("Map", "B3", "D3"))
			b.paint("Map", "C3", "D3", red)
		},
		"merged title": func(b book) {
			b.write("Map", "A1", "Arena")
			must(t, b.file.MergeCell("Map", "A1", "F1"))
		},
		"a painted row": func(b book) { must(t, b.file.SetRowStyle("Map", 3, 3, b.style(sand))) },
		"a scratch sheet": func(b book) {
			_, err := b.file.NewSheet("Ideas")
			must(t, err)
			b.write("Ideas", "A1", "more water?")
			must(t, b.file.SetCellFormula("Ideas", "A2", "1+1"))
		},
		"theme colours": func(b book) {
			b.themed("Legend", "A3", "A3", 0.4)
			b.themed("Legend", "A4", "A4", 0)
			b.themed("Map", "B3", "D4", 0.4)
			b.themed("Map", "C4", "D4", 0)
		},
	} {
		t.Run(name, func(t *testing.T) {
			painted := paintedBook(t)
			change(painted)
			expectJSON(t, "map.xlsx", painted.bytes(), paintedJSON)
		})
	}
}

func TestAMergedObjectIsPlacedOnce(t *testing.T) {
	painted := paintedBook(t)
	painted.write("Map", "C4", 1, nil)
	must(t, painted.file.MergeCell("Map", "C4", "D4"))
	expectJSON(t, "map.xlsx", painted.bytes(), strings.Replace(paintedJSON, `"x":2`, `"x":1`, 1))
}

func TestPropertiesReadAsExcelShowsThem(t *testing.T) {
	painted := paintedBook(t)
	painted.write("Legend", "E2", "open", "rate")
	painted.write("Legend", "E5", true, 0.30000000000000004)
	expectJSON(t, "map.xlsx", painted.bytes(), strings.Replace(paintedJSON, `"team"`, `"open":true,"rate":0.3,"team"`, 1))
}

func TestWorkbookProblemsNameTheirCell(t *testing.T) {
	for want, change := range map[string]func(book){
		"map.xlsx: Map!C3: the fill colour #3366CD is not in the legend": func(b book) { b.paint("Map", "C3", "C3", "3366CD") },
		"Map!B5: the fill colour #00FF00":                                func(b book) { b.paint("Map", "B5", "D5", "00FF00") },
		"has the fill colour #EEDD99 at both A3 and A4":                  func(b book) { b.paint("Legend", "A4", "A4", sand) },
		"Map!C3: the formula has no stored result":                       func(b book) { must(t, b.file.SetCellFormula("Map", "C3", "D4")) },
		"Map: A20001 has text or a fill below the limit":                 func(b book) { b.paint("Map", "A20001", "A20001", sand) },
		"Map: the file uses over the limit":                              func(b book) { must(t, b.file.MergeCell("Map", "H1", "Z60000")) },
	} {
		painted := paintedBook(t)
		change(painted)
		expectProblem(t, "map.xlsx", painted.bytes(), want)
	}
	expectProblem(t, "map.xlsx", []byte(cleanCSV), "not an .xlsx workbook")
}

func TestFormattingFarBelowTheMapChangesNothing(t *testing.T) {
	painted := paintedBook(t)
	bold, err := painted.file.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	must(t, err)
	must(t, painted.file.SetCellStyle("Map", "B5", "B20100", bold))
	expectJSON(t, "map.xlsx", painted.bytes(), paintedJSON)
}
