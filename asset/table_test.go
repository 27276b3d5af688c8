package asset_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tickwell/tickwell/asset"
	"github.com/tickwell/tickwell/sim/fixed"
)

type Ship struct {
	Name  string
	Speed fixed.Num
	Hull  int8 `json:"max_hp"`
}

func ExampleReadTable() {
	files := fstest.MapFS{"ships.json": {Data: []byte(`[{"name": "Skiff", "speed": 4.5, "max_hp": 20, "icon": "skiff.png"}]`)}}
	fmt.Println(asset.ReadTable[Ship](files, "ships"))
	// Output: [{Skiff 4.5 20}] <nil>
}

func TestLoadRowNamesWhatIsWrong(t *testing.T) {
	const row = `{"name": "Skiff", "speed": 4.5, "max_hp": 20}`
	for text, want := range map[string]string{
		`[{"name": "Skiff", "sped": 4.5, "max_hp": 20}]`:   `no column or key "Speed" for Ship.Speed`,
		`[{"name": "Skiff", "speed": 4.5, "hull": 20}]`:    `no column or key "max_hp" for Ship.Hull`,
		`[{"name": "Skiff", "speed": 4.5, "max_hp": 200}]`: "row 1 of its values: max_hp: the number 200 does not fit Go's int8",
		`[]`:                        "has 0 rows",
		"[" + row + "," + row + "]": "has 2 rows",
		row:                         "the table ships",
	} {
		_, err := asset.LoadRow[Ship]("ships")(fstest.MapFS{"ships.json": {Data: []byte(text)}})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", text, err, want)
		}
	}
}

func TestAMissingTableListsTheOthers(t *testing.T) {
	_, err := asset.ReadTable[Ship](fstest.MapFS{"ships.json": {}}, "Ships")
	if err == nil || !strings.Contains(err.Error(), "[ships.json]") {
		t.Errorf("got %v", err)
	}
}
