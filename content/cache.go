package content

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tickwell/tickwell/content/internal/picture"
	"github.com/tickwell/tickwell/internal/files"
)

// resultsFolder, in the cache, has a folder for each conversion, named by the
// hash of its inputs.
const resultsFolder = "results"

func identifyProgram() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano()), nil
}

// maxSourceMiB bounds any file that is converted or copied. The largest are pictures.
const maxSourceMiB = picture.MaxFileMiB

func (r *run) convert(ctx context.Context, work conversion) error {
	hash := sha256.New()
	fmt.Fprintln(hash, r.program, work.source, work.into)
	for _, path := range work.inputs {
		data, err := files.Read(path, maxSourceMiB)
		if err != nil {
			return err
		}
		fmt.Fprintf(hash, "%s %x\n", path, sha256.Sum256(data))
	}
	result := filepath.Join(r.Cache, resultsFolder, hex.EncodeToString(hash.Sum(nil)))
	if _, err := os.Stat(result); err == nil {
		r.count(0, 1)
	} else if err := r.fill(ctx, result, work); err != nil {
		return err
	}
	made, err := os.ReadDir(result)
	for _, file := range made {
		path := filepath.Join(ClientFolder, work.into, file.Name())
		err = errors.Join(err, r.claim(path, filepath.Join(result, file.Name()), work.source))
	}
	return err
}

// fill gives the result its name only once it is whole.
func (r *run) fill(ctx context.Context, result string, work conversion) error {
	partial := result + ".partial"
	if err := errors.Join(ctx.Err(), os.RemoveAll(partial), os.MkdirAll(partial, files.FolderMode)); err != nil {
		return err
	}
	if err := work.write(ctx, partial); err != nil {
		return err
	}
	r.count(1, 0)
	return os.Rename(partial, result)
}

// pruneCache keeps only the results that this build used.
func (r *run) pruneCache() (err error) {
	used := map[string]bool{}
	for _, each := range r.outputs {
		used[filepath.Dir(each.cached)] = true
	}
	results, _ := os.ReadDir(filepath.Join(r.Cache, resultsFolder))
	for _, result := range results {
		if path := filepath.Join(r.Cache, resultsFolder, result.Name()); !used[path] {
			err = errors.Join(err, os.RemoveAll(path))
		}
	}
	return err
}

// sortedErrors gives parallel work's errors the same order on every run.
func sortedErrors(errs []error) []error {
	slices.SortFunc(errs, func(first, second error) int { return strings.Compare(first.Error(), second.Error()) })
	return slices.CompactFunc(errs, func(first, second error) bool { return first.Error() == second.Error() })
}
