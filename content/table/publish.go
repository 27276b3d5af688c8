package table

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/tickwell/tickwell/content/internal/staging"
	"github.com/tickwell/tickwell/content/table/internal/loader"
	"github.com/tickwell/tickwell/content/table/internal/schema"
	"github.com/tickwell/tickwell/internal/files"
)

func (o Output) pathOf(table *summary) string { return filepath.Join(o.Dir, table.Name+".json") }

// publish does all that can fail before it replaces the first file.
func (r *run) publish(sources []*source) (removed []string, err error) {
	for position, output := range r.options.Outputs {
		if err := r.stageLoaders(output, sources); err != nil {
			return nil, err
		}
		stale, err := r.stageTables(position, sources)
		if err != nil {
			return nil, err
		}
		for _, name := range stale {
			removed = append(removed, filepath.Join(output.Dir, name))
		}
	}
	return removed, r.stage.Commit()
}

func (r *run) stageTables(position int, sources []*source) (stale []string, err error) {
	output := r.options.Outputs[position]
	made := staging.Run{
		Tool: "table", Folder: output.Dir, Roots: rootsOf(r.options.Inputs), Made: map[string]string{}, Private: map[string]bool{},
	}
	var withheld []string
	for _, file := range sources {
		made.Sources = append(made.Sources, file.Path)
		for _, table := range file.Tables {
			path := output.pathOf(table)
			if table.Withheld[position] {
				withheld = append(withheld, path)
				continue
			}
			name := filepath.Base(path)
			made.Made[name], made.Private[name] = file.Path, table.Private && output.Group != Client
			if !file.unchanged {
				r.stage.Move(table.staged[position], path)
			}
		}
	}
	stale, err = r.stage.Sweep(made)
	// Such a file may hold what has become private, but it is not ours to delete.
	for _, path := range withheld {
		if stampOf(path) != (stamp{}) && !slices.Contains(stale, filepath.Base(path)) {
			err = errors.Join(err, fmt.Errorf("%s has the name of a table that is not for the group %s; delete or rename it", path, output.Group))
		}
	}
	return stale, err
}

func (r *run) stageLoaders(output Output, sources []*source) error {
	for _, language := range []struct {
		path     string
		generate func(path string, tables []loader.Table) ([]byte, error)
	}{{output.GoFile, loader.Go}, {output.TypeScriptFile, loader.TypeScript}} {
		if language.path == "" {
			continue
		}
		code, err := language.generate(staging.Absolute(language.path), loaderTables(groupMasks[output.Group], sources))
		if err != nil {
			return fmt.Errorf("%s: %w", language.path, err)
		}
		// Rewriting the same code would wake whatever watches the source.
		if existing, err := os.ReadFile(language.path); err == nil && bytes.Equal(existing, code) {
			continue
		}
		if err := r.stage.Add(language.path, files.Bytes(code)); err != nil {
			return err
		}
	}
	return nil
}

func loaderTables(groups schema.Groups, sources []*source) (tables []loader.Table) {
	for _, file := range sources {
		for _, table := range file.Tables {
			described := loader.Table{Name: table.Name, Row: schema.Nest(table.Columns, groups)}
			for _, position := range keyPositions(table.Columns) {
				if table.Columns[position].Groups&groups == 0 {
					described.Key = nil
					break
				}
				described.Key = append(described.Key, table.Columns[position])
			}
			if len(described.Row.Fields) > 0 {
				tables = append(tables, described)
			}
		}
	}
	return tables
}
