package content_test

import (
	"errors"
	"flag"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickwell/tickwell/asset"
	"github.com/tickwell/tickwell/client/native"
	"github.com/tickwell/tickwell/client/update"
	"github.com/tickwell/tickwell/content"
	"github.com/tickwell/tickwell/content/release"
	"github.com/tickwell/tickwell/content/table"
	"github.com/tickwell/tickwell/internal/files"
	"github.com/tickwell/tickwell/sim/fixed"
)

var newFixtures = flag.String("fixtures", "", "a new folder, in which to write today's formats")

// fixture is a folder with a key, a mirror that it signed, and a folder that was synced from that.
type fixture struct {
	*testing.T
	root string
}

func copyOfFormat1(t *testing.T) fixture {
	t.Parallel()
	copied := fixture{t, t.TempDir()}
	copied.must(os.CopyFS(copied.root, os.DirFS("testdata/format-1")))
	return copied
}

func (f fixture) path(name string) string { return filepath.Join(f.root, name) }

func (f fixture) must(err error) {
	if f.Helper(); err != nil {
		f.Fatal(err)
	}
}

func (f fixture) source(mirror string) update.Source {
	keys, err := release.ReadPublicKeys([]string{f.path("only-for-tests.key.pub")})
	f.must(err)
	return update.Source{Keys: keys, Mirrors: []string{f.path(mirror)}}
}

func (f fixture) publishAndSync(built string) release.SyncResult {
	_, err := release.Publish(f.Context(), release.Options{Folder: built, Key: f.path("only-for-tests.key"), Mirrors: []string{f.path("mirror")}})
	f.must(err)
	result, err := release.Sync(f.Context(), release.SyncOptions{Source: f.source("mirror"), Folder: f.path("synced")})
	f.must(err)
	return result
}

// launch starts a game, and reads its table, its map and its atlas.
func (f fixture) launch(mirror, cache string) {
	host, storage := native.NewMirrors(), native.NewStorage(f.path(cache))
	defer host.Close()
	defer storage.Close()
	updater, err := update.New(update.Config{Source: f.source(mirror), Host: host, Storage: storage})
	f.must(err)
	status, err := native.Settle(f.Context(), updater, nil)
	if f.must(err); updater.Release() == nil {
		f.Fatal(status.Err)
	}
	read := func(name string) []byte {
		data, err := fs.ReadFile(updater.Release(), name)
		f.must(err)
		return data
	}
	type unit struct {
		ID    int32
		Name  string
		Speed fixed.Num
		Drops []int32
	}
	units, tableErr := asset.ReadTable[unit](updater.Release(), "units")
	yard, mapErr := asset.ParseMap(read("yard.json"))
	page, atlasErr := asset.ParseAtlasPage(read("atlases/high/art.json"))
	f.must(errors.Join(tableErr, mapErr, atlasErr))
	team, _ := yard.Objects[0].Int("team")
	sprite := page.Frames["art/dot.png"]
	got := fmt.Sprint(units, yard.Tiles(yard.Rows), yard.Objects, team, sprite.Trimmed, sprite.Size, len(read("atlases/high/"+page.Meta.Image)) > 0)
	if want := "[{1 侦察 4.5 [2 3]}] [wall floor floor floor] [spawn at x=1, y=1] 1 {1 0 6 4} {0 0 8 8} true"; got != want {
		f.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestFormat1MirrorGivesItsRelease(t *testing.T) { copyOfFormat1(t).launch("mirror", "empty") }

func TestFormat1CacheStartsWithNoMirror(t *testing.T) {
	copyOfFormat1(t).launch("gone", "synced/.tickwell-sync/cache")
}

func TestNewerManifestLeavesTheCacheInUse(t *testing.T) {
	f := copyOfFormat1(t)
	f.must(os.WriteFile(f.path("mirror/live.manifest"), []byte("tickwell-manifest 2\n"), 0o600))
	f.launch("mirror", "synced/.tickwell-sync/cache")
	_, err := release.Publish(t.Context(), release.Options{Folder: f.path("synced"), Key: f.path("only-for-tests.key"), Mirrors: []string{f.path("mirror")}})
	if left, _ := os.ReadFile(f.path("mirror/live.manifest")); !strings.Contains(fmt.Sprint(err), "format 2") || string(left) != "tickwell-manifest 2\n" {
		t.Errorf("publishing over it gives %v, and leaves %q", err, left)
	}
}

func TestFormat1KeyPublishesAndItsSyncedFolderFollows(t *testing.T) {
	f := copyOfFormat1(t)
	f.must(files.WriteWhole(f.path("built/news.txt"), []byte("news")))
	// Only the old ledger says that the old files are sync's to remove.
	result := f.publishAndSync(f.path("built"))
	if _, err := os.Stat(f.path("synced/units.json")); result.Files != 1 || result.Removed < 4 || !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %+v and %v", result, err)
	}
}

func (f fixture) convertDesign() (removed []string) {
	result, err := table.Convert(f.Context(), table.Options{Inputs: []string{f.path("design")}, Outputs: []table.Output{{Dir: f.path("tables")}}})
	f.must(err)
	return result.Removed
}

func TestFormat1ListSaysWhichTableIsStale(t *testing.T) {
	f := copyOfFormat1(t)
	f.must(os.Rename(f.path("design/odds.csv"), f.path("design/chances.csv")))
	if removed := f.convertDesign(); len(removed) != 1 || removed[0] != f.path("tables/odds.json") {
		t.Errorf("removed %q", removed)
	}
}

func TestWriteFixtures(t *testing.T) {
	if *newFixtures == "" {
		t.Skip("it needs -fixtures")
	}
	f, sources := fixture{t, *newFixtures}, t.TempDir()
	dot := image.NewNRGBA(image.Rect(0, 0, 8, 8))
	draw.Draw(dot, image.Rect(2, 1, 6, 3), image.White, image.Point{}, draw.Src)
	f.must(errors.Join(
		files.WriteWhole(sources+"/tables/units.csv", []byte("id,name,speed,drops\nint,string,fixed,int[]\n1,侦察,4.5,2|3\n")),
		files.WriteWhole(sources+"/maps/yard.csv", []byte("[legend]\nsymbol,tile,object,team\nW,wall\n.,floor\nS,floor,spawn,1\n[layer]\nW,.\n.,S\n")),
		files.Write(sources+"/sprites/art/dot.png", func(file io.Writer) error { return png.Encode(file, dot) }),
		files.WriteWhole(f.path("design/odds.csv"), []byte("id#int,odds#int#group=s\n1,5\n")),
		release.GenerateKey(f.path("only-for-tests.key")),
	))
	_, err := content.Build(t.Context(), content.Options{Folder: sources, Cache: t.TempDir()})
	f.must(err)
	f.publishAndSync(filepath.Join(sources, content.ClientFolder))
	f.convertDesign()
}
