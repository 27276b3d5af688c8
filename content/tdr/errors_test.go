package tdr_test

import (
	"strings"
	"testing"

	"github.com/tickwell/tickwell/content/tdr"
)

func TestDecodeErrorsGiveTheOffset(t *testing.T) {
	const login = "02 0013 01 0000000000000007 "
	codec := lobbyCodec(t, tdr.Options{})
	for digits, want := range map[string]string{
		"":                            "byte 0: Packet.head.version: the message is cut short",
		"02 00":                       "byte 1: Packet.head.length: the message is cut short: it has 1 of the 2 bytes",
		"03 0004 09":                  "byte 0: Packet.head.version: version 3 is unknown",
		"00 0004 09":                  "version 0 is unknown",
		"02 0005 09":                  "byte 1: Packet: head.length is 5, but Packet takes 4 bytes",
		"02 0004 09 ff":               "byte 4: Packet: the message ends here, but the input has 5 bytes",
		login + "ffffffff":            "byte 12: Packet.body.login.name: the string takes 4294967295 bytes",
		login + "00000000":            "must have one NUL",
		login + "00000001 41":         "must have one NUL",
		login + "00000002 0000":       "must have one NUL",
		"02 0000 02 000000001e0207eb": "byte 4: Packet.body.shop.opens: 2027-02-30 00:00:00 is not a real date",
		"02 0000 02 0000000000000000 00000000 ff":      "byte 16: Packet.body.shop.items: count is -1, but the array holds 0 to 3",
		"02 0000 02 0000000000000000 00000000 02 0001": "byte 19: Packet.body.shop.items[1]: the message is cut short",
	} {
		_, err := codec.Decode(unhex(t, digits))
		expectError(t, err, want)
	}
}

func TestEncodeErrorsGiveTheLineAndField(t *testing.T) {
	shop := func(fields string) string { return "{\"body\":\n{\"shop\":{\n" + fields + "}}}" }
	codec := lobbyCodec(t, tdr.Options{})
	for document, want := range map[string]string{
		" ":                                    "the input is empty",
		"[]":                                   "line 1: Packet: expected an object, found an array",
		"{}\n{}":                               "line 2: more follows the message",
		"{\n\"head\":":                         "line 2: bad JSON",
		"{\"body\":{\"chat\":\"\xff\"}}":       "invalid UTF-8",
		shop(`"count":1,"count":2`):            "line 3: bad JSON: duplicate",
		shop(`"Count":1`):                      `line 3: Packet.body.shop: Shop has no entry "Count"; it has opens, server, count`,
		shop(`"items":[1,65536]`):              "line 3: Packet.body.shop.items[1]: 65536 does not fit uint16, which holds 0 to 65535",
		shop(`"items":[-1]`):                   "-1 does not fit uint16",
		shop(`"items":[1.5]`):                  `"1.5" is not an integer`,
		shop(`"items":[1e999999999]`):          "is not an integer",
		shop(`"items":[null]`):                 "expected a value of type uint16, found null",
		shop(`"items":5`):                      "expected an array, found a number",
		shop(`"items":[1,2,3,4]`):              "has 4 items, but holds at most 3",
		shop(`"items":[1],"prices":[]`):        "prices: count must be 0 here, but another entry that shares it needs 1",
		shop(`"items":[1],"prices":[1e39]`):    "does not fit a float",
		shop(`"server":"::1"`):                 "not an IPv4 address",
		shop(`"opens":"2027-01-02T03:04:05Z"`): "with no zone",
		shop(`"opens":"2027-01-02 24:00:00"`):  "not a real date or time",
		`{"head":{"version":3}}`:               "version 3 is unknown",
		`{"head":{"command":1},"body":null}`:   "the union is empty, but head.command is 1, which selects login",
		`{"body":{"chat":"","shop":{}}}`:       "a union holds one member, but this has 2",
		`{"body":{"chat":"a\u0000"}}`:          "holds a NUL",
		`{"body":{"chat":7}}`:                  "expected a string",
		`{"body":{"login":{"name":"一二三四五六"}}}`: "takes 19 bytes with its NUL, but its size is 16",
	} {
		_, err := codec.Encode([]byte(document))
		expectError(t, err, want)
	}
}

func TestArraysThatDoNotFit(t *testing.T) {
	codec := codecForM(t, message(`<entry name="n" type="int8"/><entry name="list" type="byte" count="200" refer="n"/>
		<entry name="pair" type="byte" count="2"/>`), tdr.Options{})
	_, err := codec.Encode([]byte(`{"list":[0` + strings.Repeat(",0", 127) + `]}`))
	expectError(t, err, "M.list: n: 128 does not fit int8")
	_, err = codec.Encode([]byte(`{"pair":[1]}`))
	expectError(t, err, "has 1 items, but needs exactly 2")
}

func TestBadCodecChoices(t *testing.T) {
	schema := load(t, "testdata/lobby.xml")
	_, err := schema.Codec("Pakcet", tdr.Options{})
	expectError(t, err, `no struct "Pakcet"; it has Head, Login, Shop, Packet`)
	_, err = schema.Codec("Body", tdr.Options{})
	expectError(t, err, "name the struct that holds it")
	_, err = schema.Codec("Packet", tdr.Options{Version: -1})
	expectError(t, err, "the schema has Packet from version 1 to 2")
	_, err = schema.Codec("Packet", tdr.Options{Charset: "morse"})
	expectError(t, err, `charset "morse" is unknown`)
}

func TestSchemasThatLoadButHaveNoBinaryForm(t *testing.T) {
	const counter = `<entry name="n" type="byte"/>`
	withMember := func(attributes string) string {
		return `<union name="U"><entry name="a" type="byte" ` + attributes + `/></union>` + message(counter+`<entry name="u" type="U" select="n"/>`)
	}
	for declarations, want := range map[string]string{
		`<struct name="M" sizeinfo="int"><entry name="int" type="int"/></struct>`: "main.xml:1: M: the binary form of sizeinfo that names a type is unconfirmed",
		message(`<entry name="s" type="string" sizeinfo="smalluint"/>`):           "sizeinfo that names a type",
		withMember(``):                                                         "a union member with no id",
		withMember(`minid="0" maxid="5"`):                                      "a union member with minid and maxid",
		withMember(`id="0" refer="n"`):                                         "a union member with refer or select",
		`<union name="U"/>` + message(`<entry name="u" type="U"/>`):            "a union with no select",
		message(`<entry name="a" type="byte" count="2" refer="n"/>` + counter): "n must come before this entry",
		`<struct name="M" versionindicator="n"><entry name="a" type="byte" version="2"/>` + counter + `</struct>`: "cannot be found in older messages",
	} {
		codec := codecForM(t, declarations, tdr.Options{})
		_, err := codec.Encode([]byte(`{}`))
		expectError(t, err, want)
		_, err = codec.Decode(make([]byte, 8))
		expectError(t, err, want)
	}
}

func TestMessageLimits(t *testing.T) {
	const countless = `<struct name="Empty"/><struct name="Row"><entry name="a" type="Empty" count="16000000"/></struct>`
	codec := codecForM(t, countless+message(`<entry name="rows" type="Row" count="16000000"/>`), tdr.Options{})
	_, err := codec.Decode(nil)
	expectError(t, err, "limit of 2097152 values")
	_, err = codec.Encode([]byte(`{}`))
	expectError(t, err, "limit of 2097152 values")
	_, err = codec.Decode(make([]byte, tdr.MaxMessageBytes+1))
	expectError(t, err, "limit of 16777216 bytes")
	_, err = codec.Encode(make([]byte, tdr.MaxJSONBytes+1))
	expectError(t, err, "limit of 67108864 bytes")
	_, err = codec.Encode([]byte(strings.Repeat("[", 1_000_000)))
	expectError(t, err, "depth")

	wordy := message(`<entry name="a" type="string" count="1000000" version="2" defaultvalue="` + strings.Repeat("x", 1000) + `"/>`)
	_, err = codecForM(t, wordy, tdr.Options{}).Encode([]byte(`{}`))
	expectError(t, err, "limit of 16777216 bytes")
	_, err = codecForM(t, wordy, tdr.Options{Version: 1}).Decode(nil)
	expectError(t, err, "limit of 67108864 bytes")
}
