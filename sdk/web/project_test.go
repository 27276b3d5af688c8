package web_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/tickwell/tickwell/internal/build"
	"github.com/tickwell/tickwell/internal/needs"
	"github.com/tickwell/tickwell/internal/nodetest"
)

// project is a user's folder with the packed SDK installed in it, and the
// examples and the scripts of testdata/project beside that.
type project struct {
	folder string
	// tool is the tickwell command, and tanks the tank game's server.
	tool, tanks string
}

func TestThePackedSDK(t *testing.T) {
	t.Parallel()
	made := newProject(t)
	for name, test := range map[string]func(*testing.T){
		"holds what a user needs":         made.holdsWhatAUserNeeds,
		"type-checks with the docs":       made.typeChecks,
		"has a small relay client":        made.hasASmallRelayClient,
		"paces, rewinds and plays alone":  func(t *testing.T) { made.run(t, "scripted.ts") },
		"signs in, gathers and votes":     made.signsInGathersAndVotes,
		"shares a match with a Go client": made.sharesAMatchWithGo,
		"repairs an outvoted player":      made.repairsAnOutvotedPlayer,
		"outlives a killed relay":         made.outlivesAKilledRelay,
		"follows a match to another node": made.followsAMove,
		"wraps the core":                  made.wrapsTheCore,
		"runs in Chromium":                made.runsInChromium,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t)
		})
	}
}

func newProject(t *testing.T) *project {
	npm := needs.Program(t, "npm")
	installed, err := filepath.Abs("node_modules")
	check(t, err)
	if _, err := os.Stat(installed); err != nil {
		needs.Missing(t, "this test needs `npm ci` to have run in sdk/web")
	}
	scratch := t.TempDir()
	made := &project{folder: filepath.Join(scratch, "project"), tool: filepath.Join(scratch, "tickwell")}

	// Packing writes beside the source, so it gets a copy.
	source := filepath.Join(scratch, "sdk", "web")
	check(t, os.CopyFS(filepath.Join(source, "src"), os.DirFS("src")))
	copyFiles(t, source, "package.json", "prepack.mjs", "README.md", "tsconfig.json", "tsconfig.pack.json", ".gitignore")
	copyFiles(t, scratch, "../../LICENSE")
	check(t, os.Symlink(installed, filepath.Join(source, "node_modules")))
	command(t, source, npm, "pack", "--pack-destination", scratch)
	tarballs, _ := filepath.Glob(filepath.Join(scratch, "*.tgz"))

	check(t, os.CopyFS(made.folder, os.DirFS("testdata/project")))
	made.write(t, "package.json", `{"type": "module"}`)
	command(t, made.folder, npm, append([]string{"install", "--offline", "--no-audit", "--no-fund"}, tarballs...)...)
	for _, name := range []string{"pixi.js", "@types", "@cocos"} {
		check(t, os.Symlink(filepath.Join(installed, name), made.path("node_modules", name)))
	}
	for _, example := range []string{"pixi", "relay"} {
		sources, _ := filepath.Glob("../../examples/" + example + "/*.ts")
		copyFiles(t, made.path(example), append(sources, "../../examples/"+example+"/index.html")...)
	}

	options := build.Options{Game: "../../games/tanks", Quick: true}
	check(t, build.SDK(t.Context(), options, made.path("pixi", "core")))
	made.tanks, err = build.Server(t.Context(), options, filepath.Join(scratch, "tanks"))
	check(t, err)
	command(t, ".", "go", "build", "-o", made.tool, "../../cmd/tickwell")
	return made
}

func (p *project) holdsWhatAUserNeeds(t *testing.T) {
	entries, err := os.ReadDir(p.path("node_modules", "@tickwell", "sdk"))
	check(t, err)
	if got, want := fmt.Sprint(entries), "[- LICENSE - README.md d dist/ - package.json]"; got != want {
		t.Errorf("the package holds %s, want %s", got, want)
	}
	// Node resolves imports more strictly than bundlers do, and has neither wx nor a page.
	command(t, p.folder, "node", "--input-type=module", "--eval",
		`for (const entry of ["", "/relay", "/fixed", "/browser", "/wechat", "/node", "/cocos"]) await import("@tickwell/sdk" + entry)`)
}

var (
	codeBlock = regexp.MustCompile("(?s)```ts\n(.*?)```")
	fileName  = regexp.MustCompile(`^// (\w+\.ts)\n`)
)

// typeChecks puts each page's code in files beside the generated types. A block
// that does not begin with a file's name continues the one before.
func (p *project) typeChecks(t *testing.T) {
	files := map[string]string{}
	for _, page := range []string{"../../docs/typescript.md", "../../docs/cocos.md", "README.md"} {
		text, err := os.ReadFile(page)
		check(t, err)
		blocks, name := codeBlock.FindAllStringSubmatch(string(text), -1), filepath.Base(page)+".ts"
		if len(blocks) == 0 {
			t.Errorf("%s has no code", page)
		}
		for _, block := range blocks {
			if named := fileName.FindStringSubmatch(block[1]); named != nil {
				name = named[1]
			}
			files[name] += block[1]
		}
	}
	for name, code := range files {
		p.write(t, filepath.Join("pixi", "docs-"+name), strings.ReplaceAll(code, `"./rules"`, `"./docs-rules"`))
	}
	compiler, err := filepath.Abs("node_modules/.bin/tsc")
	check(t, err)
	command(t, p.folder, compiler)
}

func (p *project) hasASmallRelayClient(t *testing.T) {
	const limit = 15_000
	bundled := p.bundle(t, `export * from "@tickwell/sdk/relay"; export * from "@tickwell/sdk/fixed"; export * from "@tickwell/sdk/browser"`)
	var compressed bytes.Buffer
	compressor := gzip.NewWriter(&compressed)
	_, err := compressor.Write(bundled)
	check(t, err)
	check(t, compressor.Close())
	if t.Logf("with the maths and the browser's host it has %d bytes after gzip", compressed.Len()); compressed.Len() >= limit {
		t.Errorf("the limit is %d", limit)
	}
}

// bundle does what a user's bundler would.
func (p *project) bundle(t *testing.T, source string) []byte {
	built := api.Build(api.BuildOptions{
		Stdin: &api.StdinOptions{Contents: source, ResolveDir: p.folder}, Bundle: true, Format: api.FormatESModule,
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true,
	})
	if len(built.Errors) > 0 {
		t.Fatal(api.FormatMessages(built.Errors, api.FormatMessagesOptions{}))
	}
	return built.OutputFiles[0].Contents
}

func (p *project) script(t *testing.T, name string, arguments ...string) *exec.Cmd {
	script := nodetest.Command(t, p.path(name), arguments...)
	script.Env = append(os.Environ(), "NODE_OPTIONS=--experimental-websocket --no-warnings")
	return script
}

// run expects the script to say that it got to its end.
func (p *project) run(t *testing.T, name string, arguments ...string) {
	if output, err := p.script(t, name, arguments...).CombinedOutput(); err != nil || string(output) != "ok\n" {
		t.Fatalf("%s: %v\n%s", name, err, output)
	}
}

func (p *project) path(names ...string) string {
	return filepath.Join(p.folder, filepath.Join(names...))
}

func (p *project) write(t *testing.T, name, text string) {
	check(t, os.WriteFile(p.path(name), []byte(text), 0o600))
}

func copyFiles(t *testing.T, folder string, paths ...string) {
	check(t, os.MkdirAll(folder, 0o700))
	for _, path := range paths {
		data, err := os.ReadFile(path)
		check(t, err)
		check(t, os.WriteFile(filepath.Join(folder, filepath.Base(path)), data, 0o600))
	}
}

func command(t *testing.T, folder, program string, arguments ...string) {
	t.Helper()
	running := exec.CommandContext(t.Context(), program, arguments...)
	running.Dir = folder
	if output, err := running.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", running, err, output)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
