package table_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickwell/tickwell/content/table"
)

const oneRow = "id,name\nint,string\n1,a\n"

func wantTables(t *testing.T, want ...string) {
	t.Helper()
	found, err := filepath.Glob("out/*.json")
	must(t, err)
	wantLines(t, found, want...)
}

func TestOnlyTheToolsOwnStaleFilesAreRemoved(t *testing.T) {
	enterEmptyFolder(t)
	for _, name := range []string{"deleted.csv", "edited.csv", "kept.csv"} {
		writeText(t, name, oneRow)
	}
	writeWorkbook(t, "book.xlsx", "first", "id\nint\n1", "second", "key\nint\n2")
	mustConvert(t)
	for _, name := range []string{"out/edited.json", "out/mine.json"} {
		must(t, os.WriteFile(name, []byte("[]"), 0o600))
	}
	must(t, os.Remove("in/deleted.csv"))
	must(t, os.Remove("in/edited.csv"))
	writeWorkbook(t, "book.xlsx", "first", "id\nint\n1", "renamed", "key\nint\n2")
	wantLines(t, mustConvert(t).Removed, "out/deleted.json", "out/second.json")
	wantTables(t, "edited", "first", "kept", "mine", "renamed")
	must(t, os.Remove("in/kept.csv"))
	wantLines(t, mustConvert(t).Removed, "out/kept.json")
}

func TestRunsOnOtherInputsShareAFolder(t *testing.T) {
	enterEmptyFolder(t)
	alone := func(input string) {
		t.Helper()
		must(t, os.WriteFile(input, []byte(oneRow), 0o600))
		_, err := table.Convert(t.Context(), table.Options{Inputs: []string{input}, Outputs: []table.Output{{Dir: "out"}}})
		must(t, err)
	}
	alone("elsewhere.csv")
	must(t, os.Remove("elsewhere.csv"))
	alone("in/guns.csv")
	alone("in/tanks.csv")
	wantTables(t, "elsewhere", "guns", "tanks")
	must(t, os.Remove("in/guns.csv"))
	alone("in/tanks.csv")
	wantTables(t, "elsewhere", "tanks")
}

func TestATableThatBecomesPrivateCannotStayWithTheClient(t *testing.T) {
	enterEmptyFolder(t)
	client := table.Output{Dir: "out", Group: table.Client}
	writeText(t, "drops.csv", oneRow)
	mustConvert(t, client)
	must(t, os.Rename("in/drops.csv", "in/drops@s.csv"))
	mustConvert(t, client)
	wantTables(t)
	must(t, os.WriteFile("out/drops.json", []byte("[]"), 0o600))
	if _, err := convert(t, client); err == nil || !strings.Contains(err.Error(), "not for the group client") {
		t.Errorf("got %v", err)
	}
	wantTables(t, "drops")
}
