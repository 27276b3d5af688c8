package tilemap_test

import (
	"bytes"
	"encoding/json"
	"image/color"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/tickwell/tickwell/asset"
	"github.com/tickwell/tickwell/content/tilemap"
)

const cleanCSV = `[legend]
symbol,tile,object,team,colour
.,ground
B,brick,,,#B05030
S1,ground,spawn,0,#0000FF
S2,ground,spawn,1
*,bush

[layer]
B,B,S2
S1,.,B

[layer cover]
,*
`

const cleanJSON = `{"legend":{"*":"bush",".":"ground","B":"brick"},"rows":["BB.","..B"],` +
	`"layers":[{"name":"cover","rows":[" * ","   "]}],` +
	`"objects":[{"kind":"spawn","team":0,"x":0,"y":1},{"kind":"spawn","team":1,"x":2,"y":0}]}`

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// expectJSON also checks that the run-time package takes what was written.
func expectJSON(t *testing.T, name string, data []byte, want string) {
	t.Helper()
	drawing, err := tilemap.Decode(name, data)
	must(t, err)
	var written, compact bytes.Buffer
	must(t, drawing.WriteJSON(&written))
	_, err = asset.ParseMap(written.Bytes())
	must(t, err)
	must(t, json.Compact(&compact, written.Bytes()))
	if compact.String() != want {
		t.Errorf("got  %s\nwant %s", &compact, want)
	}
}

func expectProblem(t *testing.T, name string, data []byte, want string) {
	t.Helper()
	if _, err := tilemap.Decode(name, data); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v\nwant an error with %q", err, want)
	}
}

func changed(pairs ...string) string {
	return strings.NewReplacer(pairs...).Replace(cleanCSV)
}

func TestOrdinaryWaysToSaveGiveTheSameMap(t *testing.T) {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(changed(",", "\t"))
	must(t, err)
	for name, text := range map[string]string{
		"clean":              cleanCSV,
		"Windows":            "\ufeff" + changed("\n", "\r\n"),
		"Macintosh":          changed("\n", "\r"),
		"spaced quotes":      changed(",brick", `, "brick"`),
		"semicolons":         changed(",", ";"),
		"Unicode text":       wide,
		"title":              "\"Arena,\nsecond draft\"\n\n" + cleanCSV,
		"margins":            "," + changed("\n", ",,\n,"),
		"spaces":             changed(",", " ,\u00a0"),
		"capitals":           changed("[legend]", "[Legend]", "symbol,tile,object,team,colour", "Symbol,TILE,Object,Team,Color", "B,B,S2", "b,B,s2"),
		"full width":         changed("[layer]", "【layer】", "S1,.,B", "Ｓ１,．,B"),
		"gaps in the legend": changed("*,bush", "\n*,bush\n", "[legend]", "[legend]\n"),
		"shown decimals":     changed("spawn,1", "spawn,1.00"),
		"remarks":            changed("colour", "colour,# why,Notes", "*,bush", "*,bush,,,,hides,tanks") + "[notes]\nto do,?\n",
	} {
		t.Run(name, func(t *testing.T) { expectJSON(t, "map.csv", []byte(text), cleanJSON) })
	}
}

func TestBlocksMayStandSideBySide(t *testing.T) {
	text := "[layer];;;[legend]\n,;10;;symbol;tile\n;,;;,;sand\n;;;10;wall\n;;;;floor\n"
	expectJSON(t, "map.csv", []byte(text), `{"legend":{",":"sand","a":"wall","b":"floor"},"rows":[",a","b,"],"objects":[]}`)
}

func TestTextStaysText(t *testing.T) {
	text := "[legend]\nsymbol,tile,object,code,big,maxLoad,open,say\n" +
		`水,"水 ""deep""",chest,007,12345678901234567890,-1.50,TRUE,"a\b""}"` + "\n[layer]\n水\n"
	expectJSON(t, "map.csv", []byte(text), `{"legend":{"a":"水 \"deep\""},"rows":["a"],"objects":[{"big":"12345678901234567890",`+
		`"code":"007","kind":"chest","maxLoad":-1.5,"open":true,"say":"a\\b\"}","x":0,"y":0}]}`)
}

func TestProblemsNameTheirCell(t *testing.T) {
	for want, text := range map[string]string{
		"map.csv: A10: \"Q\" is not in the legend\nmap.csv: B14: \"?\"": changed("B,B,S2", "Q,B,S2", ",*\n", ",?\n"),

		`B11: the ground has no tile here`:            changed("S1,.,B", "S1,,B"),
		`A11: this row of the ground is empty`:        changed("S1,.,B", "\nS1,.,B"),
		`C10: "S2" has no tile under it`:              changed("S2,ground", "S2,"),
		`A7: "B" is already in the legend, at A4`:     changed("*,bush", "B,bush"),
		`A7: "*" stands for nothing`:                  changed("*,bush", "*"),
		`D7: team: only an object has properties`:     changed("*,bush", "*,bush,,1"),
		`E4: colour: "red" is not six hex digits`:     changed("#B05030", "red"),
		`D2: the heading "X" is taken`:                changed("team", "X"),
		`D2: the heading "Tile" is there twice`:       changed("team", "Tile"),
		`A5: spawn needs a symbol or a fill colour`:   changed("S1,ground", ",ground"),
		`A13: a layer of tiles over the ground needs`: changed("layer cover", "layer"),
		`A15: there is already a layer named "cover"`: cleanCSV + "[layer cover]\n*\n",
		`A5: the cell is under no marker`:             ",[legend]\n,symbol,tile\n,.,ground\n,[layer]\n.,.\n",
		`A1: the legend needs a row of headings`:      changed("symbol", "sign"),
		`no cell reads [legend]`:                      changed("[legend]", "legend"),
		`no cell reads [layer]`:                       changed("[layer", "[floor"),
		`not UTF-8`:                                   changed("brick", "briqu\xe9"),
		`over the limit of 512 cells`:                 changed("B,B,S2", strings.Repeat("B,", 513)),
		"and 50 more":                                 cleanCSV + strings.Repeat("?\n", 100),
	} {
		expectProblem(t, "map.csv", []byte(text), want)
	}
	expectProblem(t, "map.ods", nil, "a map is an .xlsx or a .csv file")
}

func TestThePreviewShowsTilesLayersAndObjects(t *testing.T) {
	drawing, err := tilemap.Decode("map.csv", []byte(cleanCSV))
	must(t, err)
	preview := drawing.Preview()
	side := preview.Bounds().Dx() / 3
	brick, blue := color.RGBA{0xB0, 0x50, 0x30, 0xFF}, color.RGBA{0, 0, 0xFF, 0xFF}
	got := []color.Color{preview.At(side/2, side/2), preview.At(side+2, 2), preview.At(2, side+2)}
	if !slices.Equal(got, []color.Color{brick, brick, blue}) || preview.Bounds().Dy() != 2*side {
		t.Errorf("got %v in %v", got, preview.Bounds())
	}
	if preview.At(side+side/2, side/2) == brick {
		t.Error("the bush does not show over the brick")
	}
}
