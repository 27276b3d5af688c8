package tdr_test

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/tickwell/tickwell/content/tdr"
	"github.com/tickwell/tickwell/internal/fuzztest"
)

// FuzzMessage reads its input as binary and as JSON. Whatever is accepted must
// come back from a round trip unchanged.
func FuzzMessage(f *testing.F) {
	codec := lobbyCodec(f, tdr.Options{})
	seeds := [][]byte{
		[]byte(`{"head":{"version":1},"body":{"login":{"player":"7","name":"Ann"}}}`),
		[]byte(`{"body":{"shop":{"opens":"2027-01-02 03:04:05","server":"10.0.0.1","items":[1],"prices":[0.5]}}}`),
		unhex(f, "02 0017 02 05040003020107eb 0100000a 01 0007 3f800000"),
		unhex(f, "02 0013 01 0000000000000007 00000001 00 0001"),
	}
	fuzztest.Target{Seeds: seeds, Mutations: 1000, MemoryPerByte: 2 << 10, Check: func(t *testing.T, input []byte) {
		wire, encodeErr := codec.Encode(input)
		if encodeErr != nil {
			wire = input
		}
		document, err := codec.Decode(wire)
		if err != nil {
			if encodeErr == nil {
				t.Fatalf("%s encodes as %x, which does not decode: %v", input, wire, err)
			}
			return
		}
		// JSON has one NaN where the wire has many.
		again, err := codec.Encode(document)
		if err != nil || !bytes.Equal(again, wire) && !bytes.Contains(document, []byte(`"NaN"`)) {
			t.Fatalf("%x decodes as %s, which encodes as %x (%v)", wire, document, again, err)
		}
	}}.Run(f)
}

// FuzzSchema checks that any schema which loads describes itself in valid JSON,
// and reads back the default message that it writes.
func FuzzSchema(f *testing.F) {
	seed := []byte(`<macro name="N" value="2"/><union name="U"><entry name="a" type="date" id="0"/></union>
		<struct name="M" versionindicator="v" sizeinfo="s"><entry name="v" type="int"/><entry name="n" type="int8"/>
		<entry name="s" type="int"/><entry name="u" type="U" select="n" count="N" version="2"/>
		<entry name="t" type="string" count="N" refer="n" size="4" defaultvalue="x"/></struct>`)
	path := schemaFile(f, "")
	seeds := [][]byte{seed, []byte(`<macrosgroup name="G" desc="*/"><macro name="A" value="0x10"/><macro name="B" value="A"/></macrosgroup>
<struct name="H" version="1"><entry name="n" type="uchar" defaultvalue="B"/><entry name="f" type="float" defaultvalue="1e3"/></struct>
<struct name="M"><entry name="h" type="H" sizeinfo="this.n"/><entry name="i" type="ip" defaultvalue="10.0.0.1" count="9" refer="h.n"/>
<entry name="t" type="time" defaultvalue="1:2:3"/><entry name="c" type="char" defaultvalue="x"/></struct>`)}
	// A few bytes may declare a message that is as large as the limits allow.
	fuzztest.Target{Seeds: seeds, Mutations: 300, Memory: 1 << 30, Check: func(t *testing.T, input []byte) {
		declarations := string(input)
		if err := os.WriteFile(path, []byte(metalib(declarations)), 0o644); err != nil {
			t.Fatal(err)
		}
		// An include could name any file on the machine.
		if strings.Contains(strings.ToLower(declarations), "include") {
			return
		}
		schema, err := tdr.Load(path)
		if err != nil {
			return
		}
		compactJSON(t, schema)
		schema.TypeScript()
		codec, err := schema.Codec("M", tdr.Options{})
		if err != nil {
			return
		}
		if wire, err := codec.Encode([]byte(`{}`)); err == nil {
			if _, err := codec.Decode(wire); err != nil && !strings.Contains(err.Error(), "past the limit") {
				t.Fatalf("the default message %x does not decode: %v", wire, err)
			}
		}
	}}.Run(f)
}
