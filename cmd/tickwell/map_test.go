package main

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/tickwell/tickwell/asset"
)

func TestMapWritesJSONAndAPreviewThatABadEditLeavesAlone(t *testing.T) {
	input, output := filepath.Join(t.TempDir(), "duel.csv"), t.TempDir()
	draw := func(row string) {
		if err := os.WriteFile(input, []byte("[legend]\nsymbol,tile\n#,steel\n[layer]\n"+row), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	draw("#,#")
	command := mapCommand()
	command.SetErr(io.Discard)
	command.SetArgs([]string{input, "-o", output})
	if err := command.Execute(); err != nil {
		t.Fatal(err)
	}
	draw("#,?")
	expectEarlyRefusal(t, mapCommand(), `duel.csv: B5: "?" is not in the legend`, input, "-o", output)

	written, _ := os.ReadFile(filepath.Join(output, "duel.json"))
	if parsed, err := asset.ParseMap(written); err != nil || !slices.Equal(parsed.Rows, []string{"##"}) {
		t.Errorf("got %s, %v", written, err)
	}
	if _, err := os.Stat(filepath.Join(output, "duel.preview.png")); err != nil {
		t.Error(err)
	}
}

func TestMapSaysWhatIsMissing(t *testing.T) {
	expectEarlyRefusal(t, mapCommand(), "name one .xlsx or CSV file", "-o", t.TempDir())
	expectEarlyRefusal(t, mapCommand(), "-o DIR", "duel.csv")
}
