package tdr_test

import (
	"testing"

	"github.com/tickwell/tickwell/content/tdr"
)

func codecForType(t *testing.T, typeName string) *tdr.Codec {
	t.Helper()
	return codecForM(t, message(`<entry name="v" type="`+typeName+`"/>`), tdr.Options{})
}

func TestBuiltInTypes(t *testing.T) {
	for _, test := range []struct{ typeName, value, digits string }{
		{"char", `-128`, "80"},
		{"byte", `255`, "ff"},
		{"SmallInt", `-2`, "fffe"},
		{"ushort", `258`, "0102"},
		{"int", `-2147483648`, "80000000"},
		{"uint", `4294967295`, "ffffffff"},
		{"bigint", `"-9223372036854775808"`, "8000000000000000"},
		{"biguint", `"18446744073709551615"`, "ffffffffffffffff"},
		{"float", `0.10000000149011612`, "3dcccccd"},
		{"float", `-0`, "80000000"},
		{"float", `"NaN"`, "7fc00000"},
		{"double", `"-Infinity"`, "fff0000000000000"},
		{"double", `1000000`, "412e848000000000"},
		{"date", `"2028-02-29"`, "1d 02 07ec"},
		{"date", `"0000-00-00"`, "00000000"},
		{"time", `"100:02:03"`, "03 02 0064"},
		{"datetime", `"2027-01-02 03:04:05"`, "05 04 0003 02 01 07eb"},
		{"ip", `"10.20.30.40"`, "281e140a"},
		{"string", `""`, "00000001 00"},
		{"string", `"<\"坦\n"`, "00000007 3c 22 e59da6 0a 00"},
	} {
		expectBothWays(t, codecForType(t, test.typeName), `{"v":`+test.value+`}`, test.digits)
	}
}

func TestOtherSpellingsOfAValue(t *testing.T) {
	for _, test := range []struct{ typeName, value, digits string }{
		{"uint64", `9007199254740993`, "0020000000000001"},
		{"uint16", `1e3`, "03e8"},
		{"uint16", `1000.0`, "03e8"},
		{"uint16", `" 010 "`, "000a"},
		{"uint16", `"0x1e3"`, "01e3"},
		{"float", `"1.5"`, "3fc00000"},
		{"date", `"2027/1/2"`, "02 01 07eb"},
		{"datetime", `"2027-01-02T03:04:05"`, "05 04 0003 02 01 07eb"},
	} {
		expectEncoding(t, codecForType(t, test.typeName), `{"v":`+test.value+`}`, test.digits)
	}
}

func TestDefaults(t *testing.T) {
	codec := codecForM(t, `<macro name="TEN" value="10"/>`+message(`
		<entry name="pair" type="int8" count="2" defaultvalue="TEN"/>
		<entry name="letter" type="char" defaultvalue="A"/>
		<entry name="word" type="string" defaultvalue="TEN"/>
		<entry name="ratio" type="float" defaultvalue="0x2"/>
		<entry name="single" type="uint8" count="1"/>`), tdr.Options{})
	const digits = "0a0a 41 0000000454454e00 40000000 00"
	expectEncoding(t, codec, `{}`, digits)
	expectDecoding(t, codec, digits, `{"pair":[10,10],"letter":65,"word":"TEN","ratio":2,"single":0}`)
}

func TestLengthsAndSizesAreRecomputed(t *testing.T) {
	const stale = `{"head":{"length":999},"body":{"shop":{"count":3,"items":[7],"prices":[1]}}}`
	expectEncoding(t, lobbyCodec(t, tdr.Options{}), stale, "02 0017 02 0000000000000000 00000000 01 0007 3f800000")
}

func TestSizeFields(t *testing.T) {
	codec := codecForM(t, `<struct name="Part"><entry name="own" type="uint8"/><entry name="n" type="uint8"/></struct>`+message(`
		<entry name="part" type="Part" sizeinfo="this.own"/>
		<entry name="list" type="uint16" count="4" refer="part.n" sizeinfo="after"/>
		<entry name="after" type="uint8"/>`), tdr.Options{})
	expectEncoding(t, codec, `{"list":[1,2,3]}`, "02 03 000100020003 06")
	expectDecoding(t, codec, "02 01 0009 02", `{"part":{"own":2,"n":1},"list":[9],"after":2}`)
}

func TestSizeFieldInsideAUnionMember(t *testing.T) {
	codec := codecForM(t, `<struct name="Part"><entry name="own" type="uint16"/></struct>
		<union name="U"><entry name="other" type="int" id="1"/><entry name="part" type="Part" id="0" sizeinfo="this.own"/></union>`+
		message(`<entry name="kind" type="uint8"/><entry name="u" type="U" select="kind"/>`), tdr.Options{})
	expectEncoding(t, codec, `{}`, "00 0002")
	_, err := codec.Decode(unhex(t, "00 0003"))
	expectError(t, err, "byte 1: M.u: part.own is 3, but part takes 2 bytes")
}

func TestLinksToFieldsThatAVersionLacks(t *testing.T) {
	const extra = `<struct name="Extra"><entry name="n" type="uint8"/></struct>`
	const newer = `<entry name="extra" type="Extra" version="2"/>`
	sized := codecForM(t, extra+message(newer+`<entry name="v" type="uint8" sizeinfo="extra.n"/>`), tdr.Options{Version: 1})
	expectBothWays(t, sized, `{"extra":{"n":0},"v":5}`, "05")

	counted := codecForM(t, extra+message(newer+`<entry name="v" type="uint8" count="2" refer="extra.n"/>`), tdr.Options{Version: 1})
	_, err := counted.Encode([]byte(`{}`))
	expectError(t, err, "M.v: this depends on extra.n, which version 1 does not have")
	_, err = counted.Decode(nil)
	expectError(t, err, "M.v: this depends on extra.n, which version 1 does not have")
}

func TestVersions(t *testing.T) {
	const (
		first     = "01 0011 01 0000000000000007 00000001 00"
		firstJSON = `{"head":{"version":1,"length":17,"command":1},"body":{"login":{"player":"7","name":"","level":1}}}`
	)
	expectBothWays(t, lobbyCodec(t, tdr.Options{}), firstJSON, first)

	second := lobbyCodec(t, tdr.Options{Version: 2})
	expectEncoding(t, second, firstJSON, "02 0013 01 0000000000000007 00000001 00 0001")
	expectDecoding(t, second, first, firstJSON)

	oldLogin := codecFor(t, load(t, "testdata/lobby.xml"), "login", tdr.Options{Version: 1})
	expectBothWays(t, oldLogin, `{"player":"7","name":"","level":1}`, "0000000000000007 00000001 00")
}

func TestAVersionIndicatorGovernsItsOwnStruct(t *testing.T) {
	const inner = `<struct name="Inner" versionindicator="v">
		<entry name="v" type="uint8"/><entry name="newer" type="uint8" version="2"/></struct>`
	const entries = `<entry name="inner" type="Inner"/><entry name="tail" type="uint8" version="2"/>`
	alone := codecForM(t, inner+message(entries), tdr.Options{})
	expectBothWays(t, alone, `{"inner":{"v":1,"newer":0},"tail":9}`, "01 09")
	shared := codecForM(t, inner+`<struct name="M" versionindicator="inner.v">`+entries+`</struct>`, tdr.Options{})
	expectBothWays(t, shared, `{"inner":{"v":1,"newer":0},"tail":0}`, "01")
}

func TestUnions(t *testing.T) {
	lobby := lobbyCodec(t, tdr.Options{})
	expectBothWays(t, lobby, `{"head":{"version":2,"length":4,"command":9},"body":null}`, "02 0004 09")
	expectBothWays(t, lobby, `{"head":{"version":1,"length":4,"command":3},"body":{"chat":""}}`, "01 0004 03")
	expectEncoding(t, lobby, `{"head":{"command":3}}`, "02 0009 03 00000001 00")

	nested := codecForM(t, `
		<union name="Inner"><entry name="pair" type="uint8" count="2" id="-1"/></union>
		<union name="Outer"><entry name="inner" type="Inner" id="-1"/><entry name="word" type="uint16" id="2"/></union>`+
		message(`<entry name="kind" type="int8"/><entry name="all" type="Outer" count="2" select="kind"/>`), tdr.Options{})
	expectBothWays(t, nested, `{"kind":-1,"all":[{"inner":{"pair":[1,2]}},{"inner":{"pair":[3,4]}}]}`, "ff 0102 0304")
	_, err := nested.Encode([]byte(`{"all":[{"word":1},{"inner":{}}]}`))
	expectError(t, err, "M.all[1]: member inner needs kind to be -1, but it is 2")
}

func TestCharset(t *testing.T) {
	declarations := message(`<entry name="v" type="string" size="5"/>`)
	gbk := codecForM(t, declarations, tdr.Options{Charset: "GBK"})
	expectBothWays(t, gbk, `{"v":"坦克"}`, "00000005 ccb9bfcb 00")
	_, err := gbk.Encode([]byte(`{"v":"😀"}`))
	expectError(t, err, "cannot be written in gbk")
	_, err = gbk.Decode(unhex(t, "00000002 cc 00"))
	expectError(t, err, "not valid gbk")
	_, err = codecForM(t, declarations, tdr.Options{}).Decode(unhex(t, "00000005 ccb9bfcb 00"))
	expectError(t, err, "byte 0: M.v: the string is not valid utf-8; set the charset")
}
