package atlas_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tickwell/tickwell/content/atlas"
)

func readFolder(t *testing.T, folder string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(folder)
	must(t, err)
	files := map[string]string{}
	for _, entry := range entries {
		data, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		must(t, err)
		files[entry.Name()] = string(data)
	}
	return files
}

func expectPages(t *testing.T, folder string, pages ...string) {
	t.Helper()
	want := []string{".tickwell-atlas"}
	for _, page := range pages {
		want = append(want, page+".json", page+".plist", page+".png")
	}
	slices.Sort(want)
	if got := slices.Sorted(maps.Keys(readFolder(t, folder))); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEachFolderIsAnAtlasAndASecondRunChangesNothing(t *testing.T) {
	input := saveSprites(t,
		atlas.Sprite{Name: "logo.png", Image: square(9, 1)},
		atlas.Sprite{Name: "ui/OK.PNG", Image: square(8, 2)},
		atlas.Sprite{Name: "units/red/tank.png", Image: square(7, 3)},
	)
	output := filepath.Join(input, "packed")
	must(t, build(input, output, atlas.DefaultOptions()))
	expectPages(t, output, "art", "ui", "units-red")
	first := readFolder(t, output)
	if !strings.Contains(first["units-red.json"], `"units/red/tank.png"`) {
		t.Errorf("the sprite is not named by its path:\n%s", first["units-red.json"])
	}
	must(t, build(input, output, atlas.DefaultOptions()))
	if !maps.Equal(first, readFolder(t, output)) {
		t.Error("the second run wrote other files")
	}
}

func TestPagesThatAreNoLongerNeededAreRemoved(t *testing.T) {
	input, output := saveSprites(t, mixedSprites()[:2]...), t.TempDir()
	options := atlas.DefaultOptions()
	options.MaxSide = 50
	must(t, build(input, output, options))
	expectPages(t, output, "art", "art-2")
	must(t, build(input, output, atlas.DefaultOptions()))
	expectPages(t, output, "art")
}

func TestPagesOfAFolderOrScaleThatIsGoneAreRemovedAndNoOthers(t *testing.T) {
	input := saveSprites(t, atlas.Sprite{Name: "ui/ok.png", Image: square(8, 1)}, atlas.Sprite{Name: "old/deep/ok.png", Image: square(8, 2)})
	other, output := saveSprites(t, atlas.Sprite{Name: "tiles/ok.png", Image: square(8, 3)}), t.TempDir()
	options := atlas.DefaultOptions()
	must(t, build(other, output, options))
	options.Scales = []float64{1, 0.5}
	must(t, build(input, output, options))
	expectPages(t, output, "tiles", "ui", "ui@0.5x", "old-deep", "old-deep@0.5x")
	must(t, os.RemoveAll(filepath.Join(input, "old")))
	must(t, os.RemoveAll(other))
	must(t, build(input, output, atlas.DefaultOptions()))
	expectPages(t, output, "tiles", "ui")
}

func TestAFailedBuildLeavesTheEarlierOutput(t *testing.T) {
	input, output := saveSprites(t, atlas.Sprite{Name: "ui/ok.png", Image: square(8, 2)}), t.TempDir()
	must(t, build(input, output, atlas.DefaultOptions()))
	before := readFolder(t, output)
	must(t, os.WriteFile(filepath.Join(input, "zoo.png"), []byte("a JPEG, really"), 0o644))
	options := atlas.DefaultOptions()
	options.Extrude = 1
	expectError(t, build(input, output, options), "zoo.png: not a PNG")
	if !maps.Equal(before, readFolder(t, output)) {
		t.Error("the output changed")
	}
}

func TestNothingIsOverwrittenByAccident(t *testing.T) {
	input := saveSprites(t,
		atlas.Sprite{Name: "UI-icons/ok.png", Image: square(8, 1)},
		atlas.Sprite{Name: "ui/icons/ok.png", Image: square(8, 2)},
	)
	expectError(t, build(input, t.TempDir(), atlas.DefaultOptions()), "would both make ui-icons.png")
	sprites := filepath.Join(input, "UI-icons")
	expectError(t, build(sprites, sprites, atlas.DefaultOptions()), "holds sprites")
}
