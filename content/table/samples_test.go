package table_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"testing"

	"github.com/tickwell/tickwell/content/table"
)

// samples holds other projects' workbooks, each beside the output of that project's own exporter.
const samples = "../../../shared/samples/tables"

type rows = []map[string]any

func readJSON[Value any](t *testing.T, path string) (value Value) {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	trailingComma := regexp.MustCompile(`,\s*]`) // ET writes one.
	must(t, json.Unmarshal(trailingComma.ReplaceAll(data, []byte("]")), &value))
	return value
}

func wantEqual(t *testing.T, name string, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %v\nwant %v", name, got, want)
	}
}

func TestSamplesMatchTheirOwnExporters(t *testing.T) {
	if _, err := os.Stat(samples); err != nil {
		t.Skip("the sample workbooks are not beside the checkout")
	}
	out := t.TempDir()
	_, err := table.Convert(t.Context(), table.Options{Inputs: []string{samples}, Outputs: []table.Output{{Dir: out}}})
	must(t, err)
	converted := func(name string) rows { return readJSON[rows](t, filepath.Join(out, name+".json")) }

	wantEqual(t, "luban", converted("demo.item"), readJSON[rows](t, samples+"/luban/demo_tbitem.json"))
	for _, name := range []string{"Buff", "Collider", "Model", "Sound"} {
		wantEqual(t, name, converted(name+"Data"), readJSON[rows](t, samples+"/goblin/Conf."+name+"Info.json"))
	}
	for _, name := range []string{"Language", "RoleLevelUp"} {
		byID := map[string]any{}
		for _, row := range converted(name) {
			byID[fmt.Sprint(row["id"])] = row
			delete(row, "id")
		}
		wantEqual(t, name, byID, readJSON[map[string]any](t, samples+"/oops-framework/"+name+".json"))
	}
	for _, name := range []string{"AIConfig", "StartSceneConfig"} {
		got := converted(name)
		for _, row := range got {
			row["_t"], row["_id"] = name, row["Id"]
			delete(row, "Id")
		}
		wantEqual(t, name, got, readJSON[map[string]rows](t, samples+"/ET-EUI/"+name+".txt")["list"])
	}
}
