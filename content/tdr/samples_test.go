package tdr_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/tickwell/tickwell/content/tdr"
)

// samplesFolder holds other people's files, which lie beside the checkout.
func samplesFolder(t *testing.T) string {
	t.Helper()
	folder := filepath.FromSlash("../../../shared/samples/tdr")
	if _, err := os.Stat(folder); err != nil {
		t.Skipf("no samples: %v", err)
	}
	return folder
}

func TestSampleSchemasConvert(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(samplesFolder(t), "*", "*.xml"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("found no schemas: %v", err)
	}
	modules := map[string]string{}
	for _, path := range paths {
		schema := load(t, path)
		if !strings.Contains(compactJSON(t, schema), `"kind":"struct"`) {
			t.Errorf("%s has no struct", path)
		}
		modules[filepath.Base(path)+".ts"] = string(schema.TypeScript())
	}
	t.Run("TypeScript", func(t *testing.T) { compileTypeScript(t, modules) })
}

func TestSampleVectors(t *testing.T) {
	folder := filepath.Join(samplesFolder(t), "battle")
	content, err := os.ReadFile(filepath.Join(folder, "vectors.json"))
	if err != nil {
		t.Fatal(err)
	}
	var vectors []struct {
		Hex, Type string
		Version   int
		Value     json.RawMessage
	}
	if err := json.Unmarshal(content, &vectors); err != nil || len(vectors) == 0 {
		t.Fatalf("found no vectors: %v", err)
	}
	schema := load(t, filepath.Join(folder, "battle.xml"))
	for _, vector := range vectors {
		codec := codecFor(t, schema, vector.Type, tdr.Options{Version: vector.Version})
		expectEncoding(t, codec, string(vector.Value), vector.Hex)
		decoded, err := codec.Decode(unhex(t, vector.Hex))
		if err != nil {
			t.Fatal(err)
		}
		if !reflect.DeepEqual(plainValues(t, decoded), plainValues(t, vector.Value)) {
			t.Errorf("%s decodes as %s, want %s", vector.Hex, decoded, vector.Value)
		}
		expectEncoding(t, codec, string(decoded), vector.Hex)
	}
	t.Logf("%d vectors", len(vectors))
}

// plainValues parses JSON so that "7", 7 and 7.0 are equal, and no integer is rounded.
func plainValues(t *testing.T, document []byte) any {
	t.Helper()
	reader := json.NewDecoder(bytes.NewReader(document))
	reader.UseNumber()
	var value any
	if err := reader.Decode(&value); err != nil {
		t.Fatal(err)
	}
	return numbersAsText(value)
}

func numbersAsText(value any) any {
	switch value := value.(type) {
	case map[string]any:
		for key, child := range value {
			value[key] = numbersAsText(child)
		}
	case []any:
		for index, child := range value {
			value[index] = numbersAsText(child)
		}
	case json.Number:
		if number, err := value.Float64(); err == nil && strings.ContainsAny(value.String(), ".e") {
			return strconv.FormatFloat(number, 'f', -1, 64)
		}
		return value.String()
	}
	return value
}
