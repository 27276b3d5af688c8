package scaffold

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/tickwell/tickwell/content"
	"github.com/tickwell/tickwell/internal/source"
	"github.com/tickwell/tickwell/internal/vet"
)

// tutorialStep finds an edit to a file, a row for the workbook, or a check and how it should fail.
var tutorialStep = regexp.MustCompile("(?m)^```diff\n--- (.+)\n((?s:.*?))```" +
	`|^\| key \| type \| value \|\n.*\n\| (.+) \|$` +
	`|^(tickwell vet|go test \./\.\.\.)(?: +# fails: (.+))?$`)

func TestTheTutorialWorksOnANewGame(t *testing.T) {
	t.Parallel()
	game, checks := newGame(t, filepath.Join(t.TempDir(), "sumo")), 0
	for _, step := range tutorialStep.FindAllStringSubmatch(read(t, game, CopyFolder, "docs/tutorial.md"), -1) {
		switch file, diff, row, check, failure := step[1], step[2], step[3], step[4], step[5]; {
		case file != "":
			applyDiff(t, game, file, diff)
		case row != "":
			setRow(t, game, strings.Split(row, " | "))
		case failure != "":
			expectError(t, runCheck(t, game, check), failure)
		default:
			must(t, runCheck(t, game, check))
			checks++
		}
	}
	if built := read(t, game, "content/built/tuning.json"); checks == 0 || !strings.Contains(built, `"melt"`) {
		t.Errorf("the steps were not found: %d checks passed, and the table is %s", checks, built)
	}
}

func applyDiff(t *testing.T, game, file, diff string) {
	t.Helper()
	var before, after strings.Builder
	for line := range strings.Lines(diff) {
		if line[0] != '+' {
			before.WriteString(line[1:])
		}
		if line[0] != '-' {
			after.WriteString(line[1:])
		}
	}
	text := read(t, game, file)
	if count := strings.Count(text, before.String()); count != 1 {
		t.Fatalf("%s has this %d times:\n%s", file, count, &before)
	}
	must(t, source.Tree{file: []byte(strings.Replace(text, before.String(), after.String(), 1))}.Write(game))
}

// setRow changes or adds a key, a type and a value, and converts the workbook as `dev` would.
func setRow(t *testing.T, game string, cells []string) {
	t.Helper()
	workbook, err := excelize.OpenFile(filepath.Join(game, "content/tables/tuning.xlsx"))
	must(t, err)
	sheet := workbook.GetSheetName(0)
	rows, err := workbook.GetRows(sheet)
	must(t, err)
	index := slices.IndexFunc(append(rows, cells), func(row []string) bool { return row[0] == cells[0] })
	value, err := strconv.ParseFloat(cells[2], 64)
	must(t, errors.Join(err, workbook.SetSheetRow(sheet, fmt.Sprint("A", index+1), &[]any{cells[0], cells[1], value}), workbook.Save(), workbook.Close()))
	_, err = content.Build(t.Context(), content.Options{Folder: filepath.Join(game, "content"), Cache: t.TempDir()})
	must(t, err)
}

// runCheck leaves out the mains, which the tutorial does not edit, so as not to compile the copy's server.
func runCheck(t *testing.T, game, check string) error {
	if check == "tickwell vet" {
		findings, err := vet.Check(t.Context(), filepath.Join(game, "rules"), ".")
		for _, finding := range findings {
			err = errors.Join(err, errors.New(finding))
		}
		return err
	}
	command := exec.CommandContext(t.Context(), "go", "test", "-vet=off", "./rules", "./view")
	command.Dir = game
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, output)
	}
	return nil
}
