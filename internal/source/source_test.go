package source

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// The files of other systems count, and so do those that packages embed.
const listFiles = `{{if not .Standard}}{{if .Module.Main}}{{$folder := .Dir}}
{{range .GoFiles}}{{$folder}}/{{.}}
{{end}}{{range .CgoFiles}}{{$folder}}/{{.}}
{{end}}{{range .IgnoredGoFiles}}{{$folder}}/{{.}}
{{end}}{{range .IgnoredOtherFiles}}{{$folder}}/{{.}}
{{end}}{{range .CFiles}}{{$folder}}/{{.}}
{{end}}{{range .HFiles}}{{$folder}}/{{.}}
{{end}}{{range .EmbedFiles}}{{$folder}}/{{.}}
{{end}}{{end}}{{end}}`

func TestTheUnpackedSourceHasAllThatIsBuiltAndNoMore(t *testing.T) {
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", listFiles,
		"./app", "./asset/...", "./client/...", "./cmd/...", "./simtest", "./games/sumo/...", "./games/tanks", "./games/tanks/view")
	list.Dir = root
	listed, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, variable := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(variable, t.TempDir())
	}
	unpacked, err := Unpack()
	if err != nil {
		t.Fatal(err)
	}
	// A second call puts back what has gone missing.
	if err := os.RemoveAll(filepath.Join(unpacked, "sim")); err != nil {
		t.Fatal(err)
	}
	if again, err := Unpack(); err != nil || again != unpacked {
		t.Fatalf("it unpacked to %s and then to %s: %v", unpacked, again, err)
	}
	for path := range strings.Lines(string(listed)) {
		name := strings.TrimPrefix(strings.TrimSpace(path), root)
		if _, err := os.Stat(filepath.Join(unpacked, name)); err != nil && isShipped(name) && name != "/games.go" {
			t.Errorf("%s is not embedded; name its folder in source.go or games.go", name)
		}
	}
	for name := range Toolkit() {
		if strings.Contains(name, "node_modules") || strings.HasPrefix(name, "games") || strings.Contains(name, "_test.") {
			t.Errorf("a game's copy would hold %s", name)
		}
	}
}
