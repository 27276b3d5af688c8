package table_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/tickwell/tickwell/content/table"
)

var bothSides = []table.Output{{Dir: "client", Group: table.Client}, {Dir: "server", Group: table.Server}}

func wantFiles(t *testing.T, folder string, want ...string) {
	t.Helper()
	found, err := filepath.Glob(filepath.Join(folder, "[^.]*"))
	must(t, err)
	wantLines(t, found, want...)
}

func TestAllFaultsAreReportedAndOutputStaysWhole(t *testing.T) {
	enterEmptyFolder(t)
	const head = "id¦speed¦name¦gun\nint¦fixed#range=1..10¦string#unique¦int#ref=guns\n"
	writeWorkbook(t, "tanks.xlsx", "Tanks", head+"1¦4.5¦Ranger¦7")
	writeText(t, "guns.csv", "id,name\nint,string\n7,Cannon\n")
	mustConvert(t)

	writeWorkbook(t, "tanks.xlsx", "Tanks", head+"1¦4¦Ranger¦7\n2¦fast¦Ranger¦7\n1¦11¦Scout¦9\n¦2¦Bulwark¦7")
	writeText(t, "guns.csv", "id,name\nint,string\n7,Cannon, long\n")
	wantFaults(t,
		`in/guns.csv: C3: "long" lies past the last column`,
		`in/tanks.xlsx: Tanks!B4: speed: "fast" is not a number`,
		`in/tanks.xlsx: Tanks!C4: name: "Ranger" is already used at Tanks!C3`,
		`in/tanks.xlsx: Tanks!B5: speed: 11 is outside the range 1..10`,
		`in/tanks.xlsx: Tanks!A5: id: 1 is already used at Tanks!A3`,
		`in/tanks.xlsx: Tanks!A6: id: the key is empty`,
		`in/tanks.xlsx: Tanks!D5: gun: "9" is not in guns`)
	wantFiles(t, "out", "guns.json", "tanks.json")
	wantJSON(t, "out/tanks.json", `[{"id":1,"speed":4.5,"name":"Ranger","gun":7}]`)
}

func TestUnreadableFiles(t *testing.T) {
	enterEmptyFolder(t)
	writeText(t, "a.csv", "name\nstring\ncaf\xe9\n")
	writeText(t, "b.csv", "id,name\nint,string\n1,\"open\n2,b\n")
	writeText(t, "c.xls", "")
	writeText(t, "d.xlsx", "")
	writeText(t, "e.csv", "id\nint\n")
	writeWorkbook(t, "#e.xlsx", "S", "id\nint")
	wantFaults(t, "a.csv: the text is not UTF-8", "b.csv: B3: extraneous or missing", "c.xls: only .xlsx and .csv",
		"d.xlsx: not an .xlsx workbook", "e.csv: the table e is also in in/#e.xlsx")
	if _, err := os.Stat("out"); err == nil {
		t.Error("the failed run left a folder")
	}
}

func TestThousandsAmongDecimalCommasAreNotGuessed(t *testing.T) {
	enterEmptyFolder(t)
	writeText(t, "prices.csv", "id;price\nint;float\n1;12.000\n2;4,5\n3;13.000\n")
	wantFaults(t, `prices.csv: B3: price: "12.000" could be thousands, since B4 has a decimal comma`)
}

func TestCompositeKeys(t *testing.T) {
	enterEmptyFolder(t)
	writeText(t, "levels.csv", "id,level\nint#key,int#key\n1,1\n1,2\n2,1\n1,2\n")
	wantFaults(t, "levels.csv: A6: id: 1, 2 is already used at A4")
}

func TestReferences(t *testing.T) {
	enterEmptyFolder(t)
	writeWorkbook(t, "#demo.item.xlsx", "Goods", "id¦code¦weight\nint¦string#unique¦int\n1¦axe¦5")
	writeWorkbook(t, "shop.xlsx", "S", "a¦b¦d¦f¦g¦h¦i\n"+
		"list,int#ref=demo.TbItem¦int#ref=Goods?¦int?#ref=goods¦map<(string#ref=code@Goods),int>¦int#ref=gone¦int#ref=weight@Goods¦int#ref=Goods\n"+
		"1,2¦0¦¦axe:1,bow:2¦1¦5")
	wantFaults(t, `S!A3: a: "2" is not in demo.TbItem`, `S!D3: f: "bow" is not in code@Goods`,
		"S!E3: g: it refers to the table gone", "S!F3: h: Goods has no column weight that is marked", `S!G3: i: "0" is not in Goods`)
}

func TestServerColumnsNeverReachTheClient(t *testing.T) {
	enterEmptyFolder(t)
	writeWorkbook(t, "luban.xlsx", "S", "##var¦id¦drop.rate¦drop.icon\n##type¦int¦int¦string\n##group¦¦s¦c\n¦1¦5¦box")
	writeWorkbook(t, "oops.xlsx", "S", "id¦rate\nint¦int\nserver¦server\nclient¦client_no\n1¦5")
	writeWorkbook(t, "et.xlsx", "S", "\n¦¦¦s\n¦¦id¦rate\n¦¦int¦int\n¦¦1¦5\n¦s¦2¦6")
	writeWorkbook(t, "etsheet.xlsx", "S", "s\n\n¦¦id\n¦¦int\n¦¦1")
	writeWorkbook(t, "pairs.xlsx", "S", "key¦type¦value¦group\nid¦int¦1\nrate¦int¦5¦server")
	writeText(t, "inline.csv", "id#int,rate#int#group=s\n1,5\n")
	writeText(t, "secret@s.csv", "id\nint\n1\n")
	merged := newWorkbook(t, "S", "id¦rate¦luck\nint¦int¦int\n¦s\n1¦5¦6")
	must(t, merged.MergeCell("S", "B3", "C3"))
	must(t, merged.SaveAs("in/merged.xlsx"))
	mustConvert(t, bothSides...)
	for _, name := range []string{"oops", "et", "pairs", "inline", "merged"} {
		wantJSON(t, "client/"+name+".json", `[{"id":1}]`)
	}
	wantJSON(t, "client/luban.json", `[{"id":1,"drop":{"icon":"box"}}]`)
	wantJSON(t, "server/luban.json", `[{"id":1,"drop":{"rate":5}}]`)
	wantJSON(t, "server/et.json", `[{"id":1,"rate":5},{"id":2,"rate":6}]`)
	wantJSON(t, "server/secret.json", `[{"id":1}]`)

	must(t, os.Rename("in/inline.csv", "in/inline@s.csv"))
	mustConvert(t, bothSides...)
	wantFiles(t, "client", "et.json", "luban.json", "merged.json", "oops.json", "pairs.json")
}

func TestKeyedOutput(t *testing.T) {
	enterEmptyFolder(t)
	writeText(t, "guns.csv", "id,name\nint,string\n7,Cannon\n8,Mortar\n")
	writeText(t, "match.csv", "key,type,value\nduration,int,180\n")
	mustConvert(t, table.Output{Dir: "out", Keyed: true})
	wantJSON(t, "out/guns.json", `{"7":{"id":7,"name":"Cannon"},"8":{"id":8,"name":"Mortar"}}`)
	wantJSON(t, "out/match.json", `{"duration":180}`)
}

func TestOnlyChangedInputsAreConverted(t *testing.T) {
	enterEmptyFolder(t)
	wantConverted := func(want int) {
		t.Helper()
		result := mustConvert(t, bothSides...)
		if result.Converted != want || result.Skipped != 2-want || len(result.Tables) != 2 || len(result.Warnings) != 1 {
			t.Errorf("got %+v, want %d converted", result, want)
		}
	}
	writeText(t, "guns.csv", "id\nint\n7\n")
	writeWorkbook(t, "tanks.xlsx", "Tanks", "id¦gun\nint¦int#ref=guns\n1¦7¦a note")
	wantConverted(2)
	wantConverted(0)

	writeText(t, "guns.csv", "id\nint\n8\n")
	_, err := convert(t, bothSides...)
	if err == nil {
		t.Fatal("an unchanged table's broken reference passed")
	}
	wantLines(t, []string{err.Error()}, `tanks.xlsx: Tanks!B3: gun: "7" is not in guns`)

	writeText(t, "guns.csv", "id\nint\n7\n8\n")
	wantConverted(1)
	must(t, os.WriteFile("server/tanks.json", []byte("edited by hand"), 0o600))
	wantConverted(1)
	wantJSON(t, "server/tanks.json", `[{"id":1,"gun":7}]`)

	caches, err := filepath.Glob("cache/*")
	must(t, err)
	must(t, os.WriteFile(caches[0], []byte("damaged"), 0o600))
	wantConverted(2)
}

func TestProgressAndCancelling(t *testing.T) {
	enterEmptyFolder(t)
	writeText(t, "guns.csv", "id\nint\n7\n")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := table.Convert(ctx, table.Options{Inputs: []string{"in"}, Outputs: bothSides, Progress: func(done, total int) {
		if done == 1 && total == 1 {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	wantFiles(t, ".", "in")
}
