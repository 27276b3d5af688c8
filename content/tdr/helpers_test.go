package tdr_test

import (
	"encoding/hex"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickwell/tickwell/content/tdr"
)

// writeFiles returns the folder that holds the files.
func writeFiles(t testing.TB, files map[string]string) string {
	t.Helper()
	folder := t.TempDir()
	for name, content := range files {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func metalib(declarations string) string {
	return "<metalib>" + declarations + "</metalib>"
}

// message declares a struct named M.
func message(entries string) string {
	return `<struct name="M">` + entries + `</struct>`
}

func schemaFile(t testing.TB, content string) string {
	t.Helper()
	return filepath.Join(writeFiles(t, map[string]string{"main.xml": content}), "main.xml")
}

func load(t testing.TB, path string) *tdr.Schema {
	t.Helper()
	schema, err := tdr.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	return schema
}

func codecFor(t testing.TB, schema *tdr.Schema, typeName string, options tdr.Options) *tdr.Codec {
	t.Helper()
	codec, err := schema.Codec(typeName, options)
	if err != nil {
		t.Fatal(err)
	}
	return codec
}

// codecForM loads declarations and returns the codec of their struct M.
func codecForM(t testing.TB, declarations string, options tdr.Options) *tdr.Codec {
	t.Helper()
	return codecFor(t, load(t, schemaFile(t, metalib(declarations))), "M", options)
}

func lobbyCodec(t testing.TB, options tdr.Options) *tdr.Codec {
	t.Helper()
	return codecFor(t, load(t, "testdata/lobby.xml"), "Packet", options)
}

func unhex(t testing.TB, digits string) []byte {
	t.Helper()
	wire, err := hex.DecodeString(strings.ReplaceAll(digits, " ", ""))
	if err != nil {
		t.Fatal(err)
	}
	return wire
}

func expectEncoding(t *testing.T, codec *tdr.Codec, document, digits string) {
	t.Helper()
	if got, err := codec.Encode([]byte(document)); err != nil || string(got) != string(unhex(t, digits)) {
		t.Errorf("%s encodes as %x (%v), want %s", document, got, err, digits)
	}
}

func expectDecoding(t *testing.T, codec *tdr.Codec, digits, document string) {
	t.Helper()
	if got, err := codec.Decode(unhex(t, digits)); err != nil || string(got) != document {
		t.Errorf("%s decodes as %s (%v), want %s", digits, got, err, document)
	}
}

func expectBothWays(t *testing.T, codec *tdr.Codec, document, digits string) {
	t.Helper()
	expectEncoding(t, codec, document, digits)
	expectDecoding(t, codec, digits, document)
}

func expectError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want one with %q", err, want)
	}
}
