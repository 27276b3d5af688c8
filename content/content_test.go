package content_test

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickwell/tickwell/content"
	"github.com/tickwell/tickwell/internal/files"
)

func square(shade uint8) string {
	picture := image.NewNRGBA(image.Rect(0, 0, 4, 4))
	picture.Set(1, 1, color.NRGBA{R: shade, A: 255})
	var encoded bytes.Buffer
	_ = png.Encode(&encoded, picture)
	return encoded.String()
}

var sources = map[string]string{
	"tables/guns.csv":       "id,range,odds\nint,int,int#group=s\n1,9,777777\n",
	"tables/loot.csv":       "id,gun\nint,int#ref=guns\n5,1\n",
	"tables/~$guns.xlsx":    "an open Excel's lock file",
	"maps/yard.csv":         "[legend]\nsymbol,tile\n.,ground\n\n[layer]\n.,.\n",
	"protocols/login.xml":   `<metalib name="m" version="1"><struct name="Login"><entry name="id" type="int"/></struct></metalib>`,
	"images/ui/logo.png":    square(1),
	"sprites/tanks/red.png": square(2),
	"sounds/ui/click.mp3":   "a click",
	"built/by-hand.txt":     "not the tool's",
}

type game struct {
	*testing.T
	content.Options
}

func newGame(t *testing.T) game {
	made := game{t, content.Options{Folder: t.TempDir(), Cache: t.TempDir()}}
	for name, text := range sources {
		made.write(name, text)
	}
	return made
}

func (g game) write(name, text string) {
	if err := files.WriteWhole(filepath.Join(g.Folder, name), []byte(text)); err != nil {
		g.Fatal(err)
	}
}

func (g game) build(wantConverted int) {
	g.Helper()
	if result, err := content.Build(g.Context(), g.Options); err != nil || result.Converted != wantConverted {
		g.Fatalf("got %+v, %v; want %d converted", result, err, wantConverted)
	}
}

// built returns the names in a built folder, and all of their text.
func (g game) built(folder string) (names, text string) {
	root := os.DirFS(filepath.Join(g.Folder, folder))
	_ = fs.WalkDir(root, ".", func(path string, _ fs.DirEntry, _ error) error {
		if data, err := fs.ReadFile(root, path); err == nil {
			names, text = names+" "+path, text+string(data)
		}
		return nil
	})
	return strings.TrimSpace(names), text
}

func TestEveryToolRunsAndOnlyOnWhatChanged(t *testing.T) {
	g := newGame(t)
	g.build(9)
	const want = "atlases/high/tanks.json atlases/high/tanks.png atlases/low/tanks.json atlases/low/tanks.png " +
		"atlases/medium/tanks.json atlases/medium/tanks.png by-hand.txt guns.json images/ui/logo.png login.json loot.json sounds/ui/click.mp3 yard.json"
	if names, _ := g.built(content.ClientFolder); names != want {
		t.Errorf("the files are %s", names)
	}
	g.build(0)
	g.write("sprites/tanks/blue.png", square(3))
	g.write("tables/guns.csv", strings.Replace(sources["tables/guns.csv"], ",9,", ",12345,", 1))
	g.build(4)
	if _, text := g.built(content.ClientFolder); !strings.Contains(text, "12345") || !strings.Contains(text, "blue.png") {
		t.Error("the changes are not in the files")
	}
}

func TestWhatIsTheServersNeverStaysInTheClientsFolder(t *testing.T) {
	g := newGame(t)
	g.build(9)
	_, client := g.built(content.ClientFolder)
	if _, server := g.built(content.ServerFolder); strings.Contains(client, "777777") || !strings.Contains(server, "777777") {
		t.Error("the server's column is on the wrong side")
	}
	for _, name := range []string{"tables/loot.csv", "maps/yard.csv"} {
		if err := os.Remove(filepath.Join(g.Folder, name)); err != nil {
			t.Fatal(err)
		}
	}
	g.write("tables/loot@s.csv", sources["tables/loot.csv"])
	g.build(2)
	if names, _ := g.built(content.ClientFolder); strings.Contains(names, "loot") || strings.Contains(names, "yard") || !strings.Contains(names, "by-hand") {
		t.Errorf("the client's files are %s", names)
	}
}

func TestAllMistakesAreReportedAndNothingChanges(t *testing.T) {
	g := newGame(t)
	g.build(9)
	_, before := g.built(content.ClientFolder)
	g.write("tables/guns.csv", "id,range\nint,int\n1,5\n2,far\n")
	g.write("maps/yard.csv", strings.Replace(sources["maps/yard.csv"], ".,.", ".,?", 1))
	g.write("maps/login.csv", sources["maps/yard.csv"])
	g.write("images/ui/logo.png", square(9))
	_, err := content.Build(t.Context(), g.Options)
	for _, want := range []string{`"far"`, "yard.csv", "would both become built/login.json"} {
		if !strings.Contains(filepath.ToSlash(fmt.Sprint(err)), want) {
			t.Errorf("%v lacks %s", err, want)
		}
	}
	if _, after := g.built(content.ClientFolder); after != before {
		t.Error("a failed build changed the files")
	}
}

func TestNoPictureOrSpreadsheetIsPassedOver(t *testing.T) {
	g := newGame(t)
	g.write("images/sky.JPG", "a photo")
	g.build(10)
	g.write("tables/old.xls", "from 1997")
	g.write("maps/open.ods", "from Calc")
	_, err := content.Build(t.Context(), g.Options)
	if names, _ := g.built(content.ClientFolder); !strings.Contains(names, "images/sky.JPG") || strings.Count(fmt.Sprint(err), "save it as one") != 2 {
		t.Errorf("the files are %s, and the error is %v", names, err)
	}
}

func ExampleBuild() {
	root, _ := os.MkdirTemp("", "content")
	defer os.RemoveAll(root)
	_ = files.WriteWhole(filepath.Join(root, "tables", "tanks.csv"), []byte("name,speed\nstring,fixed\nScout,5.5\n"))

	result, err := content.Build(context.Background(), content.Options{Folder: root, Cache: filepath.Join(root, "cache")})
	built, _ := filepath.Glob(filepath.Join(root, content.ClientFolder, "*"))
	fmt.Println(result.Converted, err, filepath.Base(built[0]))
	// Output: 1 <nil> tanks.json
}
