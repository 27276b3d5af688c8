package rules_test

import (
	"strings"
	"testing"

	"github.com/tickwell/tickwell/games/tanks/rules"
)

func TestBadContentSaysWhereAndWhy(t *testing.T) {
	const bushRow, lastSpawn = `"#.......*..........#"`, `"spawn", "team": 1, "x": 18, "y": 5`
	for _, mistake := range []struct{ file, from, to, want string }{
		{"tanks.json", `"speed": 7`, `"speed": "fast"`, `row 2: speed: "fast" is not a number`},
		{"tanks.json", `"speed": 7`, `"speed": 7.5`, `row 2: speed: 7.5 is not from 1 to 7`},
		{"tanks.json", `"shellSpeed": 15`, `"shelSpeed": 15`, `row 1: shellSpeed: the value is missing`},
		{"tanks.json", `"health": 50`, `"health": 50.5`, `row 1: health: 50.5 is not a whole number`},
		{"tanks.json", `"Light"`, `7`, `row 1: name: 7 is not text`},
		{"tanks.json", `"reload": 0.5`, `"reload": 0.01`, `row 1: reload: 0.01 seconds is too short`},
		{"tanks.json", `"reload": 0.5`, `"reload": 0.1`, `row 1: reload: the tank would have over 4 shells`},
		{"tanks.json", `"Heavy",`, `"Heavy"`, `line 3: invalid character`},
		{"tanks.json", yardTanks, `[]`, `the table is empty`},
		{"tanks.json", yardTanks, `{}`, `line 1: a JSON object does not belong here`},
		{"match.json", `}]`, `}, {}]`, `row 2: too many rows`},
		{"map.json", yardMap, `{}`, `the map has no tiles`},
		{"map.json", bushRow, `"#..#"`, `row 9: it has 4 tiles, but the map is 20 wide`},
		{"map.json", bushRow, `"#.......?..........#"`, `row 9, column 9: "?" is not in the legend`},
		{"map.json", bushRow, `"#.......*..........."`, `the tile at x=19, y=8 is ground, and the edge of the map must be steel`},
		{"map.json", `"bush"`, `"lava"`, `the tile at x=8, y=8 is "lava"; use ground`},
		{"map.json", bushRow, `"#~~~~~~~~~~~~~~~~~~#"`, `objects: team 0's spawn at x=1, y=1 has no way to team 0's base`},
		{"map.json", lastSpawn, `"spawn", "team": 1, "x": 8, "y": 2`, `spawn at x=8, y=2: the tile at x=8, y=2 must be free`},
		{"map.json", lastSpawn, `"spawn", "team": 1, "x": 20, "y": 5`, `spawn at x=20, y=5 is off the map`},
		{"map.json", lastSpawn, `"spawn", "team": 2, "x": 18, "y": 5`, `spawn at x=18, y=5: team: 2 is not from 0 to 1`},
		{"map.json", lastSpawn, `"flag", "team": 1, "x": 18, "y": 5`, `flag at x=18, y=5: it is neither`},
		{"map.json", lastSpawn, `"spawn", "team": 0, "x": 18, "y": 5`, `objects: team 0 needs 1 base and 3 spawns, but has 1 and 4`},
		{"map.json", `"x": 17, "y": 10`, `"x": 18, "y": 10`, `base at x=18, y=10: the tile at x=19, y=10 must be free`},
		{"map.json", `"x": 17, "y": 10`, `"x": 17, "y": 4`, `spawn at x=18, y=5: the tile at x=18, y=5 must be free`},
		{"map.json", lastSpawn, `"base", "team": 1, "x": 17, "y": 3`, `base at x=17, y=3: the base would cover the spawn at x=18, y=3`},
	} {
		files := yardFiles()
		file := files[mistake.file]
		file.Data = []byte(strings.Replace(string(file.Data), mistake.from, mistake.to, 1))
		_, err := rules.Game.Compile(files)
		if want := mistake.file + ": " + mistake.want; err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v\nwant %s", err, want)
		}
	}
}

func TestAMissingFileIsNamed(t *testing.T) {
	files := yardFiles()
	delete(files, "map.json")
	if _, err := rules.Game.Compile(files); err == nil || !strings.Contains(err.Error(), "map.json") {
		t.Errorf("got error %v", err)
	}
}
