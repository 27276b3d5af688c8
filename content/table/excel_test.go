package table_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
)

func setFormatted(t *testing.T, file *excelize.File, cell string, value any, format string) {
	t.Helper()
	must(t, file.SetCellValue("S", cell, value))
	style, err := file.NewStyle(&excelize.Style{CustomNumFmt: &format})
	must(t, err)
	must(t, file.SetCellStyle("S", cell, cell, style))
}

func TestNumberFormatsChangeOnlyText(t *testing.T) {
	enterEmptyFolder(t)
	file := newWorkbook(t, "S", "speed¦code¦drops¦opens¦flag¦on¦day\nfixed¦string¦int[]¦datetime#zone=Asia/Shanghai¦string¦bool¦string")
	opens := time.Date(2027, time.March, 4, 18, 30, 1, 0, time.UTC)
	setFormatted(t, file, "A3", 4.125, "0.0")
	setFormatted(t, file, "B3", 7, "000")
	setFormatted(t, file, "C3", 100200, "#,##0")
	setFormatted(t, file, "D3", opens, "d/m/yy")
	must(t, file.SetCellValue("S", "E3", true))
	must(t, file.SetCellValue("S", "F3", true))
	setFormatted(t, file, "G3", opens, "yyyy-mm-dd")
	must(t, file.SaveAs("in/t.xlsx"))
	mustConvert(t)
	wantJSON(t, "out/t.json", `[{"speed":4.125,"code":"007","drops":[100,200],"opens":"2027-03-04T18:30:01+08:00",`+
		`"flag":"TRUE","on":true,"day":"2027-03-04"}]`)
}

func TestMergedCells(t *testing.T) {
	enterEmptyFolder(t)
	file := newWorkbook(t, "S", "##var¦id¦team¦tags\n##type¦int¦string¦list,string\n¦1¦red¦a, b¦c¦a note\n¦2¦¦d\n¦3")
	must(t, file.MergeCell("S", "D1", "E1"))
	must(t, file.MergeCell("S", "C3", "C4"))
	must(t, file.SaveAs("in/t.xlsx"))
	wantLines(t, mustConvert(t).Warnings, "S!F3: left out")
	wantJSON(t, "out/t.json", `[{"id":1,"team":"red","tags":["a, b","c"]},{"id":2,"team":"red","tags":["d"]},{"id":3,"team":"","tags":[]}]`)
}

// writeWithRows saves a workbook whose sheet continues with raw XML, for what excelize does not write.
func writeWithRows(t *testing.T, grid, rows string) {
	t.Helper()
	saved, err := newWorkbook(t, "S", grid).WriteToBuffer()
	must(t, err)
	original, err := zip.NewReader(bytes.NewReader(saved.Bytes()), int64(saved.Len()))
	must(t, err)
	var changed bytes.Buffer
	archive := zip.NewWriter(&changed)
	for _, part := range original.File {
		reader, err := part.Open()
		must(t, err)
		content, err := io.ReadAll(reader)
		must(t, err)
		writer, err := archive.Create(part.Name)
		must(t, err)
		_, err = io.WriteString(writer, strings.Replace(string(content), "</sheetData>", rows+"</sheetData>", 1))
		must(t, err)
	}
	must(t, archive.Close())
	must(t, os.WriteFile("in/t.xlsx", changed.Bytes(), 0o600))
}

func TestFormulasGiveTheirStoredResults(t *testing.T) {
	enterEmptyFolder(t)
	writeWithRows(t, "id¦name¦chance\nint¦string¦float", `<row r="3"><c r="A3"><f>0.29*100</f><v>28.999999999999996</v></c>`+
		`<c r="B3" t="str"><f>""</f><v></v></c><c r="C3"><f>0.1+0.2</f><v>0.30000000000000004</v></c></row>`)
	mustConvert(t)
	wantJSON(t, "out/t.json", `[{"id":29,"name":"","chance":0.3}]`)
}

func TestFormulasWithoutResultsAreFaults(t *testing.T) {
	enterEmptyFolder(t)
	writeWithRows(t, "id¦name¦chance\nint¦string¦float", `<row r="3"><c r="A3" t="e"><f>X</f><v>#REF!</v></c>`+
		`<c r="B3" t="str"><f>"a"</f></c><c r="C3"><f>1/2</f><v/></c></row>`)
	wantFaults(t, "S!A3: id: the formula gives #REF!", "S!B3: name: the formula has no stored result",
		"S!C3: chance: the formula has no stored result")
}

func TestValuesFarBelowFormattedRowsAreRead(t *testing.T) {
	enterEmptyFolder(t)
	var rows strings.Builder
	for number := 4; number < 50_000; number++ {
		fmt.Fprintf(&rows, `<row r="%d"><c r="A%[1]d" s="0"/></row>`, number)
	}
	rows.WriteString(`<row r="50000"><c r="A50000"><v>2</v></c></row><row r="1048576"><c r="A1048576" s="0"/></row>`)
	writeWithRows(t, "id\nint\n1", rows.String())
	mustConvert(t)
	wantJSON(t, "out/t.json", `[{"id":1},{"id":2}]`)
}

func countTo(last int) string {
	var lines strings.Builder
	for number := range last {
		fmt.Fprintln(&lines, number+1)
	}
	return lines.String()
}

func TestLimits(t *testing.T) {
	t.Run("zip bomb", func(t *testing.T) {
		enterEmptyFolder(t)
		writeWithRows(t, "id\nint", strings.Repeat("<row/>", 1<<20))
		wantFaults(t, "like a zip bomb")
	})
	t.Run("width", func(t *testing.T) {
		enterEmptyFolder(t)
		writeWithRows(t, "id\nint", `<row r="3"><c r="XFD3"><v>1</v></c></row>`)
		wantFaults(t, "S!XFD3: a value lies past the limit of 1024 columns")
	})
	t.Run("output", func(t *testing.T) {
		enterEmptyFolder(t)
		// Server-only, so that the test writes none of it.
		writeText(t, "t.csv", "id,text\nint,string#group=s#default="+strings.Repeat("x", 4000)+"\n"+countTo(70_000))
		_, err := convert(t, bothSides[0])
		wantLines(t, []string{fmt.Sprint(err)}, "t.csv: the file gives over the limit of 256 MiB")
	})
	t.Run("errors", func(t *testing.T) {
		enterEmptyFolder(t)
		writeText(t, "t.csv", "size\nint\n"+strings.Repeat("1x\n", 5000))
		_, err := convert(t)
		if lines := strings.Split(fmt.Sprint(err), "\n"); len(lines) != 1001 || !strings.HasSuffix(lines[1000], "stopped after 1000 errors") {
			t.Errorf("got %d lines, ending %q", len(lines), lines[len(lines)-1])
		}
	})
}

func TestSheetsThatBreakOffAreFaults(t *testing.T) {
	enterEmptyFolder(t)
	writeWithRows(t, "id\nint\n1", `<row r="4"></oops><row r="5"><c r="A5"><v>2</v></c></row>`)
	wantFaults(t, "t.xlsx: S: the sheet is damaged")
}
