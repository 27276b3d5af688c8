package table

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/tickwell/tickwell/content/internal/staging"
	"github.com/tickwell/tickwell/content/internal/workbook"
	"github.com/tickwell/tickwell/content/table/internal/schema"
)

type format int

const (
	notATable format = iota
	csvFormat
	xlsxFormat
	// unreadableFormat is a spreadsheet that must not be passed over in silence.
	unreadableFormat
)

func formatOf(path string) format {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".csv", ".tsv":
		return csvFormat
	case ".xlsx", ".xlsm":
		return xlsxFormat
	case ".xls", ".xlsb", ".ods", ".numbers":
		return unreadableFormat
	}
	return notATable
}

// findInputs lists each file once, in an order that depends only on the arguments.
func findInputs(inputs []string) (paths []string, err error) {
	seen := map[string]bool{}
	add := func(path string) {
		if !seen[staging.Absolute(path)] && !workbook.IsLockFile(filepath.Base(path)) {
			seen[staging.Absolute(path)] = true
			paths = append(paths, path)
		}
	}
	for _, input := range inputs {
		if info, statErr := os.Stat(input); statErr != nil || !info.IsDir() {
			add(input) // Reading it reports a missing file along with every other fault.
		} else {
			err = errors.Join(err, walkFolder(input, add))
		}
	}
	if err == nil && len(paths) == 0 {
		err = fmt.Errorf("there are no .xlsx or .csv files in %q", inputs)
	}
	return paths, err
}

func walkFolder(folder string, add func(path string)) error {
	// The separator makes WalkDir follow a folder that is itself a link.
	root := folder + string(filepath.Separator)
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || path == root {
			return err
		}
		hidden := strings.HasPrefix(entry.Name(), ".")
		if hidden && entry.IsDir() {
			return fs.SkipDir
		}
		if !hidden && !entry.IsDir() && formatOf(path) != notATable {
			add(path)
		}
		return nil
	})
}

// describeFile returns the table name that a file gives, without Luban's leading # or ET's final @c or @s,
// and the groups that the latter stands for.
func describeFile(path string) (name string, groups schema.Groups) {
	name = strings.TrimPrefix(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), "#")
	if at := strings.LastIndexByte(name, '@'); at > 0 {
		if groups, err := schema.ParseGroups(name[at+1:]); err == nil {
			return name[:at], groups
		}
	}
	return name, schema.Everyone
}

// rootsOf returns each input that is a folder, and the folder of each other.
func rootsOf(inputs []string) (roots []string) {
	for _, input := range inputs {
		if info, err := os.Stat(input); err != nil || !info.IsDir() {
			input = filepath.Dir(input)
		}
		roots = append(roots, input)
	}
	return roots
}
