package table_test

import (
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/tickwell/tickwell/content/table"
)

func TestInvisibleCharactersInACommentStayOutOfTheLoader(t *testing.T) {
	enterEmptyFolder(t)
	writeText(t, "t.csv", "##var,id\n##type,int\n##,pasted\ufefffrom\x00afar\n,1\n")
	mustConvert(t, table.Output{Dir: "out", GoFile: "out/tables.go"})
	if code, _ := os.ReadFile("out/tables.go"); !strings.Contains(string(code), "// pasted from afar\n") {
		t.Errorf("got %s", code)
	}
}

func TestManyRowsOfGroupsTakeLinearWork(t *testing.T) {
	enterEmptyFolder(t)
	writeText(t, "t.csv", "id\nint\n"+strings.Repeat("c\n", 2000)+"1\n")
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	mustConvert(t)
	if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 20<<20 {
		t.Errorf("4 kB took %d MiB", (after.TotalAlloc-before.TotalAlloc)>>20)
	}
}
