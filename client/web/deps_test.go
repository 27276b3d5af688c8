//go:build !wasm

package web_test

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// net/http alone would nearly double a game's download.
func TestNoGameLinksNetHTTPIntoItsWasm(t *testing.T) {
	const format = `{{if or (eq .Name "main") (eq .Name "web")}}{{.ImportPath}} {{join .Deps " "}}{{end}}`
	list := exec.CommandContext(t.Context(), "go", "list", "-f", format, ".", "github.com/tickwell/tickwell/games/...")
	list.Env = append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm")
	list.Stderr = t.Output()
	output, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(string(output), "client/stage") {
		t.Fatalf("go list did not report the wasm's dependencies:\n%s", output)
	}
	for line := range strings.Lines(string(output)) {
		if packages := strings.Fields(line); slices.Contains(packages, "net/http") {
			t.Errorf("%s depends on net/http when built as wasm", packages[0])
		}
	}
}
