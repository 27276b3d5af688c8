package scaffold

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickwell/tickwell/content"
	"github.com/tickwell/tickwell/internal/files"
	"github.com/tickwell/tickwell/internal/source"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expectError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

func newGame(t *testing.T, folder string) string {
	t.Helper()
	_, err := New(folder, "")
	must(t, err)
	return folder
}

// goIn runs the go command with no network, so the game's go.mod and go.sum must be complete.
func goIn(t *testing.T, folder, environment string, arguments ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), "go", arguments...)
	command.Dir = folder
	command.Env = append(command.Environ(), strings.Fields("GOPROXY=off "+environment)...)
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s go %q: %v\n%s", environment, arguments, err, output)
	}
	return string(output)
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return string(text)
}

func TestRulesAndViewAreShortAndReadable(t *testing.T) {
	const mostLines, widest = 149, 120
	text := read(t, "../..", templateFolder, "rules/rules.go") + read(t, "../..", templateFolder, "view/view.go")
	if lines := strings.Count(text, "\n"); lines > mostLines {
		t.Errorf("they take %d lines", lines)
	}
	for line := range strings.Lines(text) {
		if len(line) > widest {
			t.Errorf("this line is over %d bytes: %s", widest, line)
		}
	}
}

func TestANewGameIsWholeInsideAWorkspaceAndUnderAnAwkwardName(t *testing.T) {
	t.Parallel()
	outer := t.TempDir()
	must(t, source.Tree{"go.work": []byte("go 1.26.0\n"), "My Game 游戏/.git/HEAD": nil}.Write(outer))
	folder := newGame(t, filepath.Join(outer, "My Game 游戏"))
	if listed := goIn(t, folder, "", "list", "-deps", "-test", "./...", "tool"); !strings.Contains(listed, "example.com/my-game/rules.test\n") {
		t.Errorf("the game has no test of its rules:\n%s", listed)
	}
	goIn(t, folder, "GOOS=wasip1 GOARCH=wasm", "list", "-deps", ".")
	if !strings.Contains(read(t, folder, "rules/rules.go"), `Name: "my-game"`) {
		t.Error("the rules do not have the folder's name")
	}

	shipped := read(t, folder, "content/built/tuning.json") + read(t, folder, "content/.built")
	_, err := content.Build(t.Context(), content.Options{Folder: filepath.Join(folder, "content"), Cache: t.TempDir()})
	must(t, err)
	if read(t, folder, "content/built/tuning.json")+read(t, folder, "content/.built") != shipped {
		t.Errorf("the converted content is out of date; run `tickwell content %s`", templateFolder)
	}
}

func TestAnyFolderGivesAName(t *testing.T) {
	for folder, want := range map[string]string{
		"Ice_Age 2": "ice-age-2", "坦克": "game", "aux": "game", "vendor": "game", "v1": "game", "/": "game", "-x.go-": "x-go",
		strings.Repeat("a", 99): strings.Repeat("a", 40),
	} {
		if got := gameName(folder); got != want {
			t.Errorf("%q gives %q, want %q", folder, got, want)
		}
	}
}

func TestNewOverwritesNothing(t *testing.T) {
	for _, name := range []string{"notes.txt", ".gitignore"} {
		folder, mine := t.TempDir(), []byte("mine")
		must(t, files.WriteWhole(filepath.Join(folder, name), mine))
		_, err := New(folder, "")
		expectError(t, err, "already holds "+name)
		_, err = New(filepath.Join(folder, name), "")
		expectError(t, err, "is a file")
		left, err := source.Read(os.DirFS(folder), func(string) bool { return true })
		if err != nil || len(left) != 1 || !bytes.Equal(left[name], mine) {
			t.Errorf("the folder now holds %q (%v)", left.Names(), err)
		}
	}
	for _, modulePath := range []string{"my game", "github.com/tickwell/tickwell", `a"b`} {
		_, err := New(t.TempDir(), modulePath)
		expectError(t, err, "--module")
	}
}
