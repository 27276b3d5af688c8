package table_test

import (
	"os"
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
