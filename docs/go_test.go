package docs

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

// imported are the packages that any block may use.
var imported = strings.Fields(`context errors fmt image image/color io/fs os strings testing time
	../app ../asset ../client ../client/avatar ../client/loader ../client/shell ../client/stage ../client/web
	../content/atlas ../content/quant ../match ../match/api ../server ../sim ../sim/fixed ../sim/grid ../simtest`)

const aGame = "type World struct{}\ntype Controls struct{}\n"

// given declares what each page's blocks take for granted.
var given = map[string]string{
	"../README.md": aGame,
	"client.md": aGame + `var (game sim.Game[World, Controls]; content fs.FS; host client.Host; controls Controls; player *client.Client
		view *client.View[World, Controls]; outfit = client.Profile{}.Outfit; seen = view.ProfileChanges()
		newScene func(web.Page) shell.Scene[World, Controls])
		type (Scene struct{ camera stage.Camera; err error }; March struct{ To fixed.Vec })`,
	"loader.md": `var (page web.Page; me, id loader.ID; myURL, url string; bounds loader.Bounds; camera stage.Camera; screen *stage.Stage
		placement stage.Placement)`,
	"maps.md":    `var data []byte`,
	"players.md": `var (games []app.Game; files fs.FS)`,
	"png.md":     `var (fileBytes []byte; page image.Image; ctx context.Context)`,
	"recovery.md": `var games []app.Game
		var ratings interface{ Apply(context.Context, string, int, any) error }`,
	"replays.md": aGame + `var (host client.Host; rules *sim.Rules; file []byte)`,
	"rules.md":   `type (bot struct{ target fixed.Vec }; Unit struct{ Pos fixed.Vec }; Blast Unit)`,
	"stage.md": `type game struct{ ship stage.Sprite; at stage.Point; err error }
		var (screen *stage.Stage; file []byte; sheet *stage.Sheet; cell image.Rectangle)`,
	"testing.md": aGame + `var (Game sim.Game[World, Controls]; content struct{ Files fs.FS })`,
}

// library is the importer of the packages that are loaded.
type library map[string]*types.Package

func (l library) Import(importPath string) (*types.Package, error) {
	if l[importPath] == nil {
		return nil, fmt.Errorf("add %s to the list of imported packages", importPath)
	}
	return l[importPath], nil
}

func TestTheGoCompiles(t *testing.T) {
	t.Parallel()
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, append(imported, "encoding/json")...)
	must(t, err)
	known := library{}
	for _, each := range loaded {
		known[each.PkgPath] = each.Types
	}
	loader, err := os.ReadFile(filepath.Join(generateLoaders(t), "config", "tables.go"))
	must(t, err)
	known["config"] = known.check(t, "the generated loader", string(loader))

	for page, text := range pages(t) {
		code := given[page]
		for _, block := range blocks(text, "go") {
			// A block is either declarations or statements.
			if _, err := parser.ParseFile(token.NewFileSet(), "", "package page\n"+block, 0); err != nil {
				block = "func _() {\n" + block + "}"
			}
			code += "\n" + block
		}
		// Only the WebAssembly build has web.Run.
		code = strings.ReplaceAll(code, "web.Run(", "(func(func(web.Page) web.Game, ...func(fs.FS) error))(nil)(")
		var imports strings.Builder
		for importPath := range known {
			if strings.Contains(code, path.Base(importPath)+".") {
				fmt.Fprintf(&imports, "import %q\n", importPath)
			}
		}
		known.check(t, page, "package page\n"+imports.String()+code)
	}
}

// check reports all that the compiler would, but for what is left unused.
func (l library) check(t *testing.T, name, code string) *types.Package {
	t.Helper()
	positions, lines := token.NewFileSet(), strings.Split(code, "\n")
	file, err := parser.ParseFile(positions, name, code, 0)
	must(t, err)
	config := types.Config{Importer: l, Error: func(err error) {
		if fault := err.(types.Error); !strings.Contains(fault.Msg, "and not used") { //nolint:errorlint // go/types promises the type.
			t.Errorf("%s: %s, in\n%s", name, fault.Msg, lines[positions.Position(fault.Pos).Line-1])
		}
	}}
	checked, _ := config.Check(file.Name.Name, positions, []*ast.File{file}, nil)
	return checked
}
