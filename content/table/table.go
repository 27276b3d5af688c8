// Package table converts the tables in Excel workbooks and CSV files to JSON, with typed loaders on request.
//
// Each sheet carries its own schema: rows of names and types, Luban's ## rows, or "name#type". [Convert] finds
// the layout, checks every value, key and reference, and reports all errors at once. docs/tables.md describes
// the layouts and types.
package table

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/tickwell/tickwell/content/internal/staging"
	"github.com/tickwell/tickwell/content/table/internal/schema"
)

// Group says whose columns an [Output] holds.
type Group string

// The groups. The zero Group is All.
const (
	All    Group = "all"
	Client Group = "client"
	Server Group = "server"
)

var groupMasks = map[Group]schema.Groups{"": schema.Everyone, All: schema.Everyone, Client: schema.Client, Server: schema.Server}

// Output is a folder that receives one <table>.json for each table.
type Output struct {
	Dir   string
	Group Group
	// Keyed writes a table that has one key column as an object by key, and a key/value sheet as a bare object.
	// Otherwise every table is an array of rows.
	Keyed bool
	// GoFile and TypeScriptFile, if set, are the paths of typed loaders to write. The Go package takes the
	// name of its folder.
	GoFile, TypeScriptFile string
}

// Options says what to convert, and to where.
type Options struct {
	// Inputs are .xlsx and .csv files, and folders to search for them.
	Inputs  []string
	Outputs []Output
	// Zone is the time zone of dates that name none, such as "Asia/Shanghai" or "+08:00". The default is UTC.
	Zone string
	// CacheDir, if set, remembers each run, so that the next with the same options skips unchanged inputs.
	CacheDir string
	// Progress, if set, is called after each input, never concurrently.
	Progress func(done, total int)
}

// Result tells what a run found.
type Result struct {
	Tables []Table
	// Converted and Skipped count the input files that were read, and those that had not changed.
	Converted, Skipped int
	// Removed are the files that earlier runs wrote for tables that are gone.
	Removed []string
	// Warnings name what was left out or had to be guessed.
	Warnings []string
}

// Table is one converted table.
type Table struct {
	Name   string
	Source string // the input file
	Rows   int
	// Private says that some of the table is kept from clients.
	Private bool
}

// Convert converts the inputs, in parallel. If anything is wrong it changes no output, and returns an error
// with a line for each fault, such as `tanks.xlsx: Tanks!D7: speed: "fast" is not a number`. Warnings are
// returned in either case.
func Convert(ctx context.Context, options Options) (Result, error) {
	if err := options.check(); err != nil {
		return Result{}, err
	}
	paths, err := findInputs(options.Inputs)
	if err != nil {
		return Result{}, err
	}
	job := &run{options: options, cache: loadCache(options)}
	defer job.stage.Discard()
	sources, err := job.readAll(ctx, paths)
	if err != nil {
		return Result{}, err
	}
	result := summarize(sources)
	var faults []error
	for _, source := range sources {
		faults = append(faults, source.faults...)
	}
	if err := errors.Join(append(faults, checkAcrossTables(sources)...)...); err != nil {
		return result, err
	}
	if result.Removed, err = job.publish(sources); err != nil {
		return result, err
	}
	if err := job.cache.save(sources); err != nil {
		result.Warnings = append(result.Warnings, fmt.Sprintf("the cache was not saved: %v", err))
	}
	return result, nil
}

func (o Options) check() error {
	if len(o.Outputs) == 0 {
		return errors.New("there is no output folder")
	}
	taken := map[string]bool{}
	for _, output := range o.Outputs {
		switch {
		case output.Dir == "" || taken[staging.Absolute(output.Dir)]:
			return errors.New("each output needs a folder of its own")
		case groupMasks[output.Group] == 0:
			return fmt.Errorf("%q is not a group; it can be %s, %s or %s", output.Group, All, Client, Server)
		case output.Keyed && cmp.Or(output.GoFile, output.TypeScriptFile) != "":
			return errors.New("loaders read arrays of rows, so they cannot go with keyed output")
		}
		taken[staging.Absolute(output.Dir)] = true
	}
	_, err := schema.LoadZone(o.Zone)
	return err
}

// run is one call of Convert.
type run struct {
	options Options
	cache   cache
	stage   staging.Stage
}

func (r *run) readAll(ctx context.Context, paths []string) ([]*source, error) {
	sources := make([]*source, len(paths))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	var progress sync.Mutex
	done := 0
	for position, path := range paths {
		workers.Go(func() error {
			sources[position] = r.readSource(ctx, path)
			progress.Lock()
			defer progress.Unlock()
			if done++; r.options.Progress != nil {
				r.options.Progress(done, len(paths))
			}
			return ctx.Err()
		})
	}
	return sources, workers.Wait()
}

func summarize(sources []*source) (result Result) {
	for _, source := range sources {
		if source.unchanged {
			result.Skipped++
		} else {
			result.Converted++
		}
		result.Warnings = append(result.Warnings, source.Warnings...)
		for _, found := range source.Tables {
			result.Tables = append(result.Tables, Table{Name: found.Name, Source: source.Path, Rows: found.Rows, Private: found.Private})
		}
	}
	return result
}
