// Package content runs the content tools over a game's content folder, as
// `tickwell build` does. Each tool is a package below this one, and can also be
// used alone.
//
// These folders are read, and any of them may be missing:
//
//	tables/     workbooks and CSV files, to built/TABLE.json
//	maps/       a map in each file, to built/NAME.json
//	protocols/  TDR schemas, to built/NAME.json
//	images/     pictures, with PNG files compressed, to built/images/
//	sprites/    a folder for each atlas, to built/atlases/TIER/
//	sounds/     sound files, as they are, to built/sounds/
//
// All of built/ may be given to players. If a table has columns for the server
// alone, the server's form of every table goes to built-server/.
package content

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/tickwell/tickwell/content/release"
)

// The folders that Build writes, inside the content folder.
const (
	ClientFolder = release.ClientFolder
	ServerFolder = release.ServerFolder
)

// Options say what to build.
type Options struct {
	Folder string
	// Cache is a folder of Build's own, where it keeps what it made of each input.
	Cache string
}

// Result tells what a build did.
type Result struct {
	// Converted and Skipped count the inputs that were read, and those that had
	// not changed.
	Converted, Skipped int
	Warnings           []string
}

// run is one Build.
type run struct {
	Options
	// program tells this build of the tools from any other.
	program string

	mutex sync.Mutex
	Result
	// outputs gives the cached file for each path below the content folder.
	outputs map[string]output
	errors  []error
}

type output struct {
	cached, source string
}

// Build converts what has changed, in parallel, and then brings the built
// folders up to date. If any input is wrong it reports them all, and changes
// nothing.
func Build(ctx context.Context, options Options) (Result, error) {
	build := &run{Options: options, outputs: map[string]output{}}
	conversions, err := build.findConversions()
	if err != nil {
		return Result{}, err
	}
	if build.program, err = identifyProgram(); err != nil {
		return Result{}, err
	}
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0) + 1)
	workers.Go(func() error { return build.note(build.convertTables(ctx)) })
	for _, each := range conversions {
		workers.Go(func() error { return build.note(build.convert(ctx, each)) })
	}
	if workers.Wait() != nil {
		return build.Result, errors.Join(sortedErrors(build.errors)...)
	}
	return build.Result, errors.Join(build.publish(), build.pruneCache())
}

func (r *run) note(err error) error {
	if err != nil {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		r.errors = append(r.errors, err)
	}
	return err
}

// claim gives a path in the built folders to a source.
func (r *run) claim(path, cached, source string) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if earlier, taken := r.outputs[path]; taken {
		return fmt.Errorf("%s and %s would both become %s; rename one", min(source, earlier.source), max(source, earlier.source), path)
	}
	r.outputs[path] = output{cached: cached, source: source}
	return nil
}

func (r *run) count(converted, skipped int, warnings ...string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.Converted, r.Skipped, r.Warnings = r.Converted+converted, r.Skipped+skipped, append(r.Warnings, warnings...)
}

// source returns the path of one of the folders that are read, if it exists.
func (r *run) source(name string) (path string, exists bool) {
	path = filepath.Join(r.Folder, name)
	info, err := os.Stat(path)
	return path, err == nil && info.IsDir()
}
