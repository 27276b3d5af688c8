package table_test

import (
	"fmt"
	"testing"

	"github.com/tickwell/tickwell/content/table"
)

func TestAMisspeltGroupIsAnError(t *testing.T) {
	enterEmptyFolder(t)
	writeText(t, "drops.csv", "id,odds\nint,int#grup=s\n1,5\n")
	wantFaults(t, "write #group=s")
}

func TestTypeScriptGetsNoIntegerThatItWouldRound(t *testing.T) {
	enterEmptyFolder(t)
	writeText(t, "ids.csv", "id,secret\nlong,long#group=s\n9007199254740991,9007199254740993\n")
	mustConvert(t, table.Output{Dir: "out", Group: table.Client, TypeScriptFile: "tables.ts"})
	_, err := convert(t, table.Output{Dir: "out", TypeScriptFile: "tables.ts"})
	wantLines(t, []string{fmt.Sprint(err)}, "B3: secret: the TypeScript loader would round 9007199254740993")
}
