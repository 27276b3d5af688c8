package tdr_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickwell/tickwell/content/tdr"
)

func compactJSON(t *testing.T, schema *tdr.Schema) string {
	t.Helper()
	document, err := schema.JSON()
	if err != nil {
		t.Fatal(err)
	}
	var compact bytes.Buffer
	if err := json.Compact(&compact, document); err != nil {
		t.Fatal(err)
	}
	return compact.String()
}

func TestSchemaJSON(t *testing.T) {
	got := compactJSON(t, load(t, schemaFile(t, metalib(`
		<struct name="M" sizeinfo="n" primarykey="n">
			<entry name="n" type="TinyUInt" defaultvalue="ALIAS" desc="a &lt; b"/>
			<entry name="u" type="u" count="ALIAS" refer="n" select="n" version="4"/>
			<index name="byN" column="n"/>
		</struct>
		<union name="U"><entry name="s" type="string" size="8" minid="0" maxid="TWO" defaultvalue=" x"/></union>
		<macro name="ALIAS" value="TWO"/>
		<macrosgroup name="G"><macro name="TWO" value="0x2"/><macro name="ALL" value="0xFFFFFFFFFFFFFFFF"/></macrosgroup>`))))
	want := `{"name":"","version":4,` +
		`"macros":[{"name":"ALIAS","value":2},{"name":"TWO","value":2},{"name":"ALL","value":"18446744073709551615"}],` +
		`"groups":[{"name":"G","macros":["TWO","ALL"]}],` +
		`"types":[{"name":"M","kind":"struct","sizeinfo":"n","entries":[` +
		`{"name":"n","type":"uint8","defaultvalue":2,"desc":"a < b"},` +
		`{"name":"u","type":"U","count":2,"refer":"n","select":"n","version":4}]},` +
		`{"name":"U","kind":"union","entries":[{"name":"s","type":"string","size":8,"minid":0,"maxid":2,"defaultvalue":" x"}]}]}`
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestSchemasAsPeopleSaveThem(t *testing.T) {
	clean := metalib(message("\n" + `<entry name="v" type="int" desc="坦克"/>`))
	want := compactJSON(t, load(t, schemaFile(t, clean)))
	for name, content := range map[string]string{
		"byte-order mark": "\ufeff" + `<?xml version="1.0" encoding="utf-8"?>` + clean,
		"GBK":             `<?xml version="1.0" encoding="GBK"?>` + strings.Replace(clean, "坦克", "\xcc\xb9\xbf\xcb", 1),
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"stray spaces":    strings.Replace(clean, `"int"`, `" int " count=""`, 1),
		"capitals":        strings.Replace(clean, `<entry name`, `<Entry Name`, 1),
	} {
		if got := compactJSON(t, load(t, schemaFile(t, content))); got != want {
			t.Errorf("%s gives %s, want %s", name, got, want)
		}
	}
}

func TestSchemaErrorsGiveFileAndLine(t *testing.T) {
	for declarations, want := range map[string]string{
		`<struct name="M"></union>`:                                                                      "bad XML",
		"<struct name=\"\xcc\xb9\xbf\"/>":                                                                "bad XML: invalid UTF-8; save the file as UTF-8",
		`<strcut name="M"/>`:                                                                             "M: <strcut> cannot be inside <metalib>",
		`<struct/>`:                                                                                      "<struct>: the name attribute is missing",
		`<struct name="Date"/>`:                                                                          "Date: this is the name of a built-in type",
		`<struct name="M"/><union name="m"/>`:                                                            "m: this type is already declared at",
		`<macro name="A" value="B"/><macro name="B" value="A"/>`:                                         "A: this macro is defined in terms of itself",
		`<macro name="A" value="1"/><macro name="A" value="2"/>`:                                         "A: this macro has another value at",
		`<macro name="A" value="1+1"/>`:                                                                  `A: value "1+1" is neither a 64-bit integer nor a macro`,
		`<include file="absent.xml"/>`:                                                                   "<include>: ",
		message(`<entyr name="a"/>`):                                                                     "a: <entyr> cannot be inside <struct>",
		message(`<entry name="a"/>`):                                                                     "a: the type attribute is missing",
		message(`<entry name="a" type="Nope"/>`):                                                         `a: type "Nope" is not built in`,
		message(`<entry name="a" type="M"/>`):                                                            "a: type M contains itself",
		message(`<entry name="a" type="int" type="int"/>`):                                               "a: the type attribute is given twice",
		message(`<entry name="a" type="int" count="4000000000"/>`):                                       "a: count is 4000000000; it must be from 1 to 16777216",
		message(`<entry name="a" type="int" count="MAX"/>`):                                              `a: count "MAX" is neither`,
		message(`<entry name="a" type="byte" defaultvalue="256"/>`):                                      "a: defaultvalue: 256 does not fit uint8",
		message(`<entry name="a" type="int" refer="n"/>`):                                                `a: refer "n": M has no entry "n"`,
		message(`<entry name="a" type="int"/><entry name="a" type="int"/>`):                              "a: M already has this entry, on line 2",
		message(`<entry name="n" type="ip"/><entry name="a" type="int" refer="n"/>`):                     `a: refer "n": n is not an integer`,
		message(`<entry name="n" type="int"/><entry name="a" type="int" refer="n.x"/>`):                  `a: refer "n.x": n is not a struct`,
		`<union name="U"><entry name="a" type="int" id="1"/><entry name="b" type="int" id="1"/></union>`: "b: id 1 already belongs to a",
	} {
		_, err := tdr.Load(schemaFile(t, metalib("\n"+declarations)))
		expectError(t, err, "main.xml:2: "+want)
	}
	for _, content := range []string{"", `{"name": "json"}`, "<html/>"} {
		_, err := tdr.Load(schemaFile(t, content))
		expectError(t, err, "not a TDR schema")
	}
	_, err := tdr.Load(t.TempDir())
	expectError(t, err, "is not a regular file")
}

func TestAFileIncludedTwiceIsReadOnce(t *testing.T) {
	folder := writeFiles(t, map[string]string{
		"main.xml":    metalib(`<include file="sub\one.xml"/><include file="base.xml"/>`),
		"sub/one.xml": metalib(`<include file="../base.xml"/>` + message(`<entry name="base" type="Base"/>`)),
		"base.xml":    metalib(`<struct name="Base"><entry name="v" type="byte"/></struct>`),
	})
	codec := codecFor(t, load(t, filepath.Join(folder, "main.xml")), "M", tdr.Options{})
	expectBothWays(t, codec, `{"base":{"v":5}}`, "05")
}

func TestIncludeCycle(t *testing.T) {
	folder := writeFiles(t, map[string]string{
		"a.xml": metalib(`<include file="b.xml"/>`),
		"b.xml": metalib("\n" + `<include file="./a.xml"/>`),
	})
	_, err := tdr.Load(filepath.Join(folder, "a.xml"))
	expectError(t, err, "b.xml:2: <include>: include cycle: a.xml -> b.xml -> a.xml")
}

func TestSchemaLimits(t *testing.T) {
	_, err := tdr.Load(schemaFile(t, metalib(strings.Repeat(" ", 16<<20))))
	expectError(t, err, "limit of 16777216 bytes")
	_, err = tdr.Load(schemaFile(t, strings.Repeat("<metalib>", 100)))
	expectError(t, err, "elements nest more than 64 deep")
	_, err = tdr.Load(schemaFile(t, metalib(strings.Repeat("<a/>", 500_000))))
	expectError(t, err, "limit of 500000 elements")

	// Two entries a level make 2^64 leaves, which only a linear check survives.
	innerFirst, outerFirst := `<struct name="T0"/>`, `<struct name="T0"/>`
	for level := 1; level <= 64; level++ {
		next := fmt.Sprintf(`<struct name="T%d"><entry name="a" type="T%[2]d"/><entry name="b" type="T%[2]d"/></struct>`, level, level-1)
		innerFirst, outerFirst = innerFirst+next, next+outerFirst
	}
	for _, declarations := range []string{innerFirst, outerFirst} {
		_, err = tdr.Load(schemaFile(t, metalib(declarations)))
		expectError(t, err, "types nest more than 64 deep")
	}
}
