package table_test

import (
	"strings"
	"testing"
)

const twoTanks = `[{"id":1,"name":"Ranger","speed":4.5},{"id":2,"name":"Scout","speed":5.7}]`

func TestLayoutsGiveTheSameTable(t *testing.T) {
	const (
		names, types = "id¦name¦speed\n", "int¦string¦fixed\n"
		comments     = "Number¦What it is called¦Tiles a second\n"
		data         = "1¦Ranger¦4.5\n2¦Scout¦5.7"
		lubanData    = "¦1¦Ranger¦4.5\n##¦3¦Draft¦fast\n¦2¦Scout¦5.7"
	)
	for name, grid := range map[string]string{
		"names, types":           names + types + data,
		"types, names":           types + names + data,
		"names, types, comments": names + types + comments + data,
		"names, comments, types": names + comments + types + data,
		"comments, names, types": comments + names + types + data,
		"comments, types, names": comments + types + names + data,
		"types, names, comments": types + names + comments + data,
		"types, comments, names": types + comments + names + data,
		"capitalised comments":   "ID¦Name¦Speed\n" + types + names + data,
		"title and blank rows":   "Tanks\n\n" + names + "\n" + types + "\n1¦Ranger¦4.5\n ¦ \n2¦Scout¦5.7\n\n",
		"title over types":       "Tanks\n" + types + names + data,
		"spaces and case":        " id ¦name\u00a0¦speed\nINT¦ String ¦Fixed\n 1 ¦ Ranger ¦4,5\n2.0¦Scout\u200b¦５.７",
		"commented rows":         names + types + "1¦Ranger¦4.5\n#3¦Draft¦fast\n// later\n2¦Scout¦5.7",
		"left-out columns":       "id¦#note¦name¦!old¦speed\nint¦¦string¦int¦fixed\n1¦hm¦Ranger¦x¦4.5\n2¦¦Scout¦¦5.7",
		"ET": "cs\n¦¦¦#\n¦¦Id¦描述¦名字¦速度\n¦¦id¦desc¦name¦speed\n¦¦int¦string¦string¦fixed\n" +
			"¦¦1¦a¦Ranger¦4.5\n¦#¦3¦b¦Draft¦1\n¦¦2¦c¦Scout¦5.7",
		"oops-framework":   "编号【KEY】¦名字¦速度\n" + names + types + "server¦serve_no¦server\nclient¦client¦client\n" + data,
		"Luban":            "##var¦" + names + "##type¦" + types + "##group¦¦c,s¦c\n##¦" + comments + lubanData,
		"Luban with title": "Tanks\n##var¦" + names + "##var\n##type¦" + types + lubanData,
		"older Luban":      "##¦" + names + "##type¦" + types + "##¦" + comments + lubanData,
		"Luban on its side": "##var#column¦##type¦##\nid¦int¦Number¦1¦2\nname¦string¦¦Ranger¦Scout\n" +
			"speed¦fixed¦¦4.5¦5.7",
		"xlsx2json": "Tanks\n" + comments + "id#number¦name¦speed#fixed\n" + data,
	} {
		t.Run(name, func(t *testing.T) {
			enterEmptyFolder(t)
			writeWorkbook(t, "tanks.xlsx", "Tanks", grid)
			wantLines(t, mustConvert(t).Warnings)
			wantJSON(t, "out/tanks.json", twoTanks)
		})
	}
}

func TestCSVAsSpreadsheetsSaveIt(t *testing.T) {
	const clean = "id,name,speed\nint,string,fixed\n1,Ranger,4.5\n2,Scout,5.7\n"
	for name, text := range map[string]string{
		"byte-order mark": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16":          "\xff\xfe" + strings.Join(strings.Split(clean, ""), "\x00") + "\x00",
		"old Mac":         strings.ReplaceAll(clean, "\n", "\r"),
		"German":          "sep=;\n" + strings.NewReplacer(",", ";", ".", ",").Replace(clean),
		"tabs":            strings.ReplaceAll(clean, ",", "\t"),
		"spare commas":    strings.ReplaceAll(clean, "\n", ",\n") + ",,,\n",
		"spaced quotes":   strings.ReplaceAll(clean, ",Scout", `, "Scout"`),
	} {
		t.Run(name, func(t *testing.T) {
			enterEmptyFolder(t)
			writeText(t, "tanks.CSV", text)
			writeText(t, "~$tanks.xlsx", "Excel's lock file")
			wantLines(t, mustConvert(t).Warnings)
			wantJSON(t, "out/tanks.json", twoTanks)
		})
	}
}

func TestShapes(t *testing.T) {
	for name, test := range map[string]struct{ grid, want, warning string }{
		"key and value": {
			grid: "Settings\nKey¦Type¦Value¦Comment\nduration¦int¦180¦seconds\n\nreveal¦fixed¦1.5\nmaps¦string[]¦a,b\n#old¦int¦x",
			want: `[{"duration":180,"reveal":1.5,"maps":["a","b"]}]`,
		},
		"columns called key, type and value": {
			grid: "key¦type¦value\nstring¦string¦int\nspeed¦int¦5",
			want: `[{"key":"speed","type":"int","value":5}]`,
		},
		"names that are types": {
			grid: "text¦date¦number\nstring¦date¦int\nhello¦2027-01-31¦5",
			want: `[{"text":"hello","date":"2027-01-31T00:00:00Z","number":5}]`,
		},
		"dotted names": {
			grid: "pos.x¦id¦pos.size.width\nint¦int¦int\n1¦2¦3",
			want: `[{"pos":{"x":1,"size":{"width":3}},"id":2}]`,
		},
		"a list across columns": {
			grid: "##var¦drops¦¦¦id\n##type¦list,int¦¦¦int\n¦1¦2¦3¦7\n¦¦5¦¦8",
			want: `[{"drops":[1,2,3],"id":7},{"drops":[5],"id":8}]`,
		},
		"empty cells and defaults": {
			grid: "id¦count#default=3¦note¦on¦tags¦bonus¦kind\nint¦int¦string¦bool¦int[]¦int?¦enum(a,b)#default=b\n1",
			want: `[{"id":1,"count":3,"note":"","on":false,"tags":[],"bonus":null,"kind":"b"}]`,
		},
		"a comment that starts with a digit": {
			grid: "id¦kind¦size\nint¦int¦int\nNumber¦0=light¦In tiles\n1¦0¦2",
			want: `[{"id":1,"kind":0,"size":2}]`,
		},
		"colours are not comments": {
			grid: "colour¦alpha\nstring¦int\n#ff0000¦1",
			want: `[{"colour":"#ff0000","alpha":1}]`,
		},
		"no rows":      {grid: "id\nint", want: `[]`},
		"all text":     {grid: "Key¦Text\nstring¦string\nok¦fine", want: `[{"Key":"ok","Text":"fine"}]`, warning: "S!A3: this row was taken for data"},
		"one misfit":   {grid: "id¦name\nint¦string\n编号¦名字\n1¦a", want: `[{"id":1,"name":"a"}]`, warning: "S!A3: this row was taken for comments"},
		"no type":      {grid: "id¦size¦note\nint¦int\n1¦2¦hm", want: `[{"id":1,"size":2}]`, warning: "S!C2: note: left out"},
		"no header":    {grid: "id\nint\n1¦¦hm\n¦¦sum", want: `[{"id":1}]`, warning: "S!C3: left out"},
		"a team's own": {grid: "id\nint&index=2\n1", want: `[{"id":1}]`, warning: "S!A2: id: #index= has no effect"},
	} {
		t.Run(name, func(t *testing.T) {
			enterEmptyFolder(t)
			writeWorkbook(t, "t.xlsx", "S", test.grid)
			warnings := mustConvert(t).Warnings
			wantJSON(t, "out/t.json", test.want)
			if test.warning != "" || len(warnings) > 0 {
				wantLines(t, warnings, "t.xlsx: "+test.warning)
			}
		})
	}
}

func TestSheetsJoinOrStandAlone(t *testing.T) {
	enterEmptyFolder(t)
	writeWorkbook(t, "tanks.xlsx",
		"Notes", "Ask before changing speeds",
		"Heavy", "id¦name¦speed\nint¦string¦fixed\n1¦Ranger¦4.5",
		"Light", "speed¦name¦id\nfixed¦string¦int\n5.7¦Scout¦2",
		"#Draft", "id\nint\nunfinished¦1")
	writeWorkbook(t, "world.xlsx", "maps", "id\nint\n1", "modes", "size\nint\n6")
	wantLines(t, mustConvert(t).Warnings, "tanks.xlsx: Notes: left out")
	wantJSON(t, "out/tanks.json", twoTanks)
	wantJSON(t, "out/maps.json", `[{"id":1}]`)
	wantJSON(t, "out/modes.json", `[{"size":6}]`)
}

func TestHeaderFaults(t *testing.T) {
	for grid, want := range map[string]string{
		"##var¦id¦reward\n##type¦int¦item.Reward": `S!C2: reward: "item.Reward" is not a type; Luban beans`,
		"##var¦id¦*levels\n##type¦int¦list,int":   "S!C1: *levels: lists over several rows, Luban's",
		"##var¦id¦$type\n##type¦int¦string":       "S!C1: $type: polymorphic beans, Luban's",
		"##var¦pos\n##type¦int\n##var¦x":          "S!A3: a second row of names",
		"##var¦full_name¦value_type\n¦a¦b":        "S!A1: the header needs a ##var row and a ##type row; Luban schemas kept outside",
		"##var¦id\n##type¦int\n##group¦sever":     `S!B3: id: "sever" is not a group`,
		"a¦b¦d\nint¦int¦int\nc¦sever¦c\n1¦2¦3":    `S!B3: b: "sever" is not a group`,
		"id¦speed\nint¦flaot\n1¦2":                `S!B2: speed: "flaot" is not a type`,
		"id¦ID\nint¦int":                          "S!B1: ID: the name clashes with id at A1",
		"pos¦pos.x\nint¦int":                      "S!B1: pos.x: the name clashes with pos at A1",
		"id¦size\nint¦int#default=big":            `S!B2: size: #default: "big" is not a number`,
		"id¦¦size\nint¦int¦int":                   "S!B1: the column has a type but no name",
		"id¦size\nint¦int\n1O1¦big":               `S!A3: id: "1O1" is not a number`,
		"Name¦Speed\nstring¦fixed\nranger¦fast":   `S!B3: Speed: "fast" is not a number`,
		"id¦name\n1¦Ranger":                       "there is no table",
	} {
		t.Run(want, func(t *testing.T) {
			enterEmptyFolder(t)
			writeWorkbook(t, "t.xlsx", "S", grid)
			if _, err := convert(t); err == nil || !strings.Contains(err.Error(), "t.xlsx: "+want) {
				t.Errorf("got %v", err)
			}
		})
	}
}
