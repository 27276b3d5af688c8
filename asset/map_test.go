package asset_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/tickwell/tickwell/asset"
	"github.com/tickwell/tickwell/sim/fixed"
)

const goodMap = `{"legend":{".":"ground","水":"water"},"rows":["水.",".."],` +
	`"layers":[{"name":"flood","rows":["  "," 水"]}],` +
	`"objects":[{"kind":"crate","label":"007","locked":true,"weight":1.25,"x":1,"y":0}]}`

func parseGoodMap(t *testing.T) *asset.Map {
	t.Helper()
	parsed, err := asset.ParseMap([]byte(goodMap))
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func TestAMapSurvivesARoundTrip(t *testing.T) {
	parsed := parseGoodMap(t)
	if again, err := json.Marshal(parsed); err != nil || string(again) != goodMap {
		t.Errorf("got %s, %v", again, err)
	}
	if tiles := parsed.Tiles(parsed.Layers[0].Rows); !slices.Equal(tiles, []string{"", "", "", "water"}) {
		t.Errorf("the layer holds %q", tiles)
	}
}

func TestPropertiesKeepTheirTypes(t *testing.T) {
	crate := parseGoodMap(t).Objects[0]
	label, _ := crate.Text("label")
	locked, _ := crate.Bool("locked")
	weight, _ := crate.Fixed("weight")
	if label != "007" || !locked || weight != fixed.One*5/4 {
		t.Errorf("got %q, %v and %v", label, locked, weight)
	}
	for name, want := range map[string]string{
		"weight": "crate at x=1, y=0: weight: 1.25 is not a whole number",
		"team":   "crate at x=1, y=0: it has no team",
	} {
		if _, err := crate.Int(name); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestBrokenMapsAreRefused(t *testing.T) {
	for _, change := range []struct{ from, to, want string }{
		{`["水.",".."]`, `[]`, "no tiles"},
		{`".."`, `"..."`, "row 2: it has 3 tiles"},
		{`".."`, `". "`, `row 2, column 2: " " is not in the legend`},
		{`"  ",`, ``, "layer flood: it has 1 rows"},
		{`"x":1`, `"x":2`, "crate at x=2, y=0 is off the map"},
		{`"x":1,`, ``, "whole numbers for x and y"},
	} {
		_, err := asset.ParseMap([]byte(strings.Replace(goodMap, change.from, change.to, 1)))
		if err == nil || !strings.Contains(err.Error(), change.want) {
			t.Errorf("got %v, want %q", err, change.want)
		}
	}
}
