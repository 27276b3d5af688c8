package table_test

import (
	"encoding/json"
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"github.com/tickwell/tickwell/content/table"
	"github.com/tickwell/tickwell/internal/fuzztest"
)

// FuzzCSV finds a header in any text, and converts what is under it.
func FuzzCSV(f *testing.F) {
	var seeds [][]byte
	for _, text := range []string{
		"Tanks\nid,name,pos.x,drops,,kind\nint,string#unique,fixed,int[],,enum(a|b)#default=b\nNumber,Name,Left,Loot,,Kind\nc,cs,s,c,,c\n1,Al,4.5,1,2\n#2,Bo\n",
		"##var;id;next;at\n##type;int#key;int?#ref=t;date#zone=+08:00\n##group;;c;s\n##;a\n;1;1;2027-01-31\n##;x\n;2;;20270201\n",
		"##var#column,##type,##\nid,int,Number,1,2\nname,string,,Ranger,Scout\n",
		"Key\tType\tValue\tGroup\tComment\nduration\tint\t180\ts\tseconds\nmaps\tmap<string,float>\ta:1,5|b:2\n",
		"id#id,speed#float,tags#[],more#{}\na,\"1,5\",\"1,a\",a:1\n",
		"cs\n,,,#\n,,Id,描述\n,,id,desc\n,,int,string\n,,1,a\n,#,3,b\n,s,2,c\n",
	} {
		seeds = append(seeds, []byte(text))
	}
	folder := f.TempDir()
	// Turning a sheet on its side takes 16 KiB for each cell of its widest row.
	fuzztest.Target{Seeds: seeds, Mutations: 200, Memory: 4 << 20, MemoryPerByte: 64 << 10, Check: func(t *testing.T, data []byte) {
		checkConversion(t, folder, "t.csv", data)
	}}.Run(f)
}

// FuzzWorkbook does the same with the XML of a workbook.
func FuzzWorkbook(f *testing.F) {
	book := excelize.NewFile()
	for i, row := range [][]any{{"id", "code", "drops", nil, "on"}, {"int", "string", "int[]", nil, "bool"}, {1, 7, 100200, 3, true}, {2}} {
		_ = book.SetSheetRow("Sheet1", "A"+string(rune('1'+i)), &row)
	}
	padded, _ := book.NewStyle(&excelize.Style{CustomNumFmt: new("000")})
	_, _, _ = book.SetCellStyle("Sheet1", "B3", "C3", padded), book.MergeCell("Sheet1", "C1", "D1"), book.MergeCell("Sheet1", "B3", "B4")
	plain, _ := book.WriteToBuffer()
	seeds := [][]byte{fuzztest.Unzip(f, plain.Bytes())}
	_ = book.SetCellFormula("Sheet1", "C4", "1+1")
	withFormula, _ := book.WriteToBuffer()
	seeds = append(seeds, fuzztest.Unzip(f, withFormula.Bytes()))
	folder := f.TempDir()
	fuzztest.Target{Seeds: seeds, Mutations: 60, Memory: 128 << 20, Check: func(t *testing.T, data []byte) {
		checkConversion(t, folder, "t.xlsx", fuzztest.Zip(data))
	}}.Run(f)
}

// checkConversion wants either an error that names the file and no output, or JSON with every row.
func checkConversion(t *testing.T, folder, name string, data []byte) {
	input, out := filepath.Join(folder, name), filepath.Join(folder, "out")
	must(t, errors.Join(os.RemoveAll(out), os.WriteFile(input, data, 0o600)))
	output := table.Output{Dir: out, GoFile: filepath.Join(out, "tables.go"), TypeScriptFile: filepath.Join(out, "tables.ts")}
	result, err := table.Convert(t.Context(), table.Options{Inputs: []string{input}, Outputs: []table.Output{output}})
	if err != nil {
		left, _ := os.ReadDir(out)
		if len(left) > 0 || !(strings.Contains(err.Error(), name) || strings.Contains(err.Error(), "tables.go: t: ")) {
			t.Fatalf("%d files are left after: %v", len(left), err)
		}
		return
	}
	checkCompiles(t, output.GoFile)
	for _, converted := range result.Tables {
		var rows []map[string]json.RawMessage
		text, err := os.ReadFile(filepath.Join(out, converted.Name+".json"))
		if err == nil && (!utf8.Valid(text) || json.Unmarshal(text, &rows) != nil || len(rows) > converted.Rows) || (!converted.Private && len(rows) != converted.Rows) {
			t.Errorf("%+v is written as %s: %v", converted, text, err)
		}
	}
}

// checkCompiles does without the imports, whose names the checker then takes on trust.
func checkCompiles(t *testing.T, path string) {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, path, nil, 0)
	must(t, err)
	checker := types.Config{Error: func(err error) {
		if !strings.Contains(err.Error(), "could not import") {
			t.Errorf("the Go loader: %v", err)
		}
	}}
	_, _ = checker.Check("tables", positions, []*ast.File{file}, nil)
}
