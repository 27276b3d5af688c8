package table

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/tickwell/tickwell/content/table/internal/loader"
	"github.com/tickwell/tickwell/content/table/internal/schema"
	"github.com/tickwell/tickwell/internal/files"
)

// move puts a staged file in its place. With nothing staged it removes the file, which is how a table that
// has become private leaves the client's folder.
type move struct{ staged, final string }

func (o Output) pathOf(table *summary) string { return filepath.Join(o.Dir, table.Name+".json") }

// publish does all that can fail before it replaces the first file.
func (r *run) publish(sources []*source) error {
	var moves []move
	for position, output := range r.options.Outputs {
		loaders, err := r.stageLoaders(output, sources)
		if err != nil {
			return err
		}
		moves = append(moves, loaders...)
		for _, file := range sources {
			for _, table := range file.Tables {
				if !file.unchanged {
					moves = append(moves, move{table.staged[position], output.pathOf(table)})
				}
			}
		}
	}
	for _, step := range moves {
		if info, err := os.Stat(step.final); err == nil && info.IsDir() {
			return fmt.Errorf("%s is a folder, where a file must go", step.final)
		}
	}
	for _, step := range moves {
		if err := step.apply(); err != nil {
			return err
		}
	}
	r.stage.folders = nil // An output folder stays, even when its group receives nothing.
	for _, output := range r.options.Outputs {
		if err := os.MkdirAll(output.Dir, files.FolderMode); err != nil {
			return err
		}
	}
	return nil
}

func (m move) apply() error {
	if m.staged != "" {
		return os.Rename(m.staged, m.final)
	}
	if err := os.Remove(m.final); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func (r *run) stageLoaders(output Output, sources []*source) (moves []move, err error) {
	for _, language := range []struct {
		path     string
		generate func(path string, tables []loader.Table) ([]byte, error)
	}{{output.GoFile, loader.Go}, {output.TypeScriptFile, loader.TypeScript}} {
		if language.path == "" {
			continue
		}
		code, err := language.generate(absolute(language.path), loaderTables(groupMasks[output.Group], sources))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", language.path, err)
		}
		// Rewriting the same code would wake whatever watches the source.
		if existing, err := os.ReadFile(language.path); err == nil && bytes.Equal(existing, code) {
			continue
		}
		staged, err := r.stage.write(filepath.Dir(language.path), code)
		if err != nil {
			return nil, err
		}
		moves = append(moves, move{staged, language.path})
	}
	return moves, nil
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
