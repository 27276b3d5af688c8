package content

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tickwell/tickwell/content/quant"
	"github.com/tickwell/tickwell/content/table"
	"github.com/tickwell/tickwell/content/tdr"
	"github.com/tickwell/tickwell/content/tilemap"
	"github.com/tickwell/tickwell/internal/files"
)

// conversion is a piece of work whose result depends only on its inputs.
type conversion struct {
	source string
	inputs []string
	// into is where below the client's folder its files belong.
	into string
	// write fills an empty folder.
	write func(ctx context.Context, folder string) error
}

// spreadsheets include those that cannot be read, which must be refused and not passed over.
var spreadsheets = []string{".xlsx", ".xlsm", ".csv", ".tsv", ".xls", ".xlsb", ".ods", ".numbers"}

func (r *run) findConversions() (found []conversion, err error) {
	maps, mapsErr := r.filesIn("maps", spreadsheets...)
	for _, path := range maps {
		found = append(found, conversion{source: path, inputs: []string{path}, write: mapWriter(path)})
	}
	// A schema may include any of the others.
	schemas, schemasErr := r.filesIn("protocols", ".xml")
	for _, path := range schemas {
		found = append(found, conversion{source: path, inputs: schemas, write: schemaWriter(path)})
	}
	images, imagesErr := r.findInPlace("images", imageWriter, ".png")
	photos, photosErr := r.findInPlace("images", copier, ".jpg", ".jpeg", ".webp", ".gif")
	sounds, soundsErr := r.findInPlace("sounds", copier, ".aac", ".m4a", ".mp3", ".ogg", ".opus", ".wav", ".webm")
	atlases, atlasesErr := r.findAtlases()
	return slices.Concat(found, images, photos, sounds, atlases), errors.Join(mapsErr, schemasErr, imagesErr, photosErr, soundsErr, atlasesErr)
}

// findInPlace is for files that keep their paths in the built folder.
func (r *run) findInPlace(name string, writer func(path string) func(context.Context, string) error, extensions ...string) (found []conversion, err error) {
	paths, err := r.filesIn(name, extensions...)
	for _, path := range paths {
		// The path is below the folder, so it has a relative form.
		into, _ := filepath.Rel(r.Folder, filepath.Dir(path))
		found = append(found, conversion{source: path, inputs: []string{path}, into: into, write: writer(path)})
	}
	return found, err
}

// filesIn passes over hidden files, and the lock files of an open Excel.
func (r *run) filesIn(name string, extensions ...string) (paths []string, err error) {
	folder, exists := r.source(name)
	if !exists {
		return nil, nil
	}
	// The separator makes the walk follow a folder that is a link.
	err = filepath.WalkDir(folder+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		ignored := strings.HasPrefix(entry.Name(), ".") || strings.HasPrefix(entry.Name(), "~$")
		if ignored && entry.IsDir() {
			return fs.SkipDir
		}
		if !ignored && !entry.IsDir() && slices.Contains(extensions, strings.ToLower(filepath.Ext(path))) {
			paths = append(paths, path)
		}
		return nil
	})
	return paths, err
}

func jsonName(path string) string {
	return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) + ".json"
}

func mapWriter(path string) func(context.Context, string) error {
	return func(_ context.Context, folder string) error {
		drawing, err := tilemap.Load(path)
		if err != nil {
			return err
		}
		return files.Write(filepath.Join(folder, jsonName(path)), drawing.WriteJSON)
	}
}

func schemaWriter(path string) func(context.Context, string) error {
	return func(_ context.Context, folder string) error {
		schema, err := tdr.Load(path)
		if err != nil {
			return err
		}
		text, err := schema.JSON()
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(folder, jsonName(path)), text, files.FileMode)
	}
}

func imageWriter(path string) func(context.Context, string) error {
	return func(ctx context.Context, folder string) error {
		return quant.Batch{Inputs: []string{path}, Output: folder}.Run(ctx)
	}
}

func copier(path string) func(context.Context, string) error {
	return func(_ context.Context, folder string) error {
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(folder, filepath.Base(path)), data, files.FileMode)
	}
}

// convertTables leaves the skipping to package table, since tables refer to
// each other.
func (r *run) convertTables(ctx context.Context) error {
	inputs, err := r.filesIn("tables", spreadsheets...)
	if len(inputs) == 0 {
		return err
	}
	cache := filepath.Join(r.Cache, "tables")
	result, err := table.Convert(ctx, table.Options{Inputs: inputs, CacheDir: cache, Outputs: []table.Output{
		{Dir: filepath.Join(cache, ClientFolder), Group: table.Client},
		{Dir: filepath.Join(cache, ServerFolder), Group: table.Server},
	}})
	if r.count(result.Converted, result.Skipped, result.Warnings...); err != nil {
		return err
	}
	folders := []string{ClientFolder}
	if slices.ContainsFunc(result.Tables, func(made table.Table) bool { return made.Private }) {
		folders = append(folders, ServerFolder)
	}
	for _, folder := range folders {
		for _, made := range result.Tables {
			path := filepath.Join(folder, made.Name+".json")
			// A table that is all for one side has no file for the other.
			if _, statErr := os.Stat(filepath.Join(cache, path)); statErr == nil {
				err = errors.Join(err, r.claim(path, filepath.Join(cache, path), made.Source))
			}
		}
	}
	return err
}
