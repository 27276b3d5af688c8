package docs

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tickwell/tickwell/content/table"
	"github.com/tickwell/tickwell/internal/needs"
)

// compiledOn names the pages whose blocks in a language some test compiles or applies.
var compiledOn = map[string][]string{
	"ts":     {"typescript.md", "cocos.md", "../sdk/web/README.md", "tables.md"}, // sdk/web/project_test.go, and below
	"csharp": {"unity.md"},                                                       // games/tanks/unity_test.go
	"c":      {"bridge.md"},                                                      // sdk/c_linux_test.go
	"diff":   {"tutorial.md"},                                                    // internal/scaffold/tutorial_test.go
}

// anywhere lists Go, whose blocks are all checked, and the languages that have no compiler here.
var anywhere = []string{"go", "json", "sh", "", "nginx", "ini", "dockerfile", "yaml"}

func blocks(text, language string) (code []string) {
	for _, found := range codeBlock.FindAllStringSubmatch(text, -1) {
		if found[1] == language {
			code = append(code, found[2])
		}
	}
	return code
}

func TestNoCodeEscapesTheTests(t *testing.T) {
	for page, text := range pages(t) {
		for _, found := range codeBlock.FindAllStringSubmatch(text, -1) {
			if language := found[1]; !slices.Contains(anywhere, language) && !slices.Contains(compiledOn[language], page) {
				t.Errorf("no test compiles the %s in %s", language, page)
			}
		}
		for _, code := range blocks(text, "json") {
			for values := json.NewDecoder(strings.NewReader(code)); values.More(); {
				if err := values.Decode(new(any)); err != nil {
					t.Errorf("%s: %v in\n%s", page, err, code)
					break
				}
			}
		}
	}
}

// generateLoaders converts a table like the one in tables.md, and returns the
// folder of config/tables.go and tables.ts.
func generateLoaders(t *testing.T) string {
	t.Helper()
	folder := t.TempDir()
	must(t, os.WriteFile(filepath.Join(folder, "tanks.csv"), []byte("name,speed\nstring#key,fixed\nRanger,4.5\n"), 0o600))
	_, err := table.Convert(t.Context(), table.Options{Inputs: []string{folder}, Outputs: []table.Output{{
		Dir: t.TempDir(), GoFile: filepath.Join(folder, "config", "tables.go"), TypeScriptFile: filepath.Join(folder, "tables.ts"),
	}}})
	must(t, err)
	return folder
}

func TestTheTypeScriptForTablesCompiles(t *testing.T) {
	t.Parallel()
	compiler, err := filepath.Abs("../sdk/web/node_modules/.bin/tsc")
	must(t, err)
	if _, err := os.Stat(compiler); err != nil {
		needs.Missing(t, "tsc is missing; run `npm ci` in sdk/web")
	}
	folder := generateLoaders(t)
	code := "import { loadTables } from './tables';\n" + blocks(pages(t)["tables.md"], "ts")[0]
	must(t, os.WriteFile(filepath.Join(folder, "main.ts"), []byte(code), 0o600))
	command := exec.CommandContext(t.Context(), compiler, "--strict", "--noEmit", "--skipLibCheck", "--target", "es2022", "--module", "preserve", "main.ts")
	command.Dir = folder
	if output, err := command.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
