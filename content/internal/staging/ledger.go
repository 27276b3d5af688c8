package staging

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/tickwell/tickwell/internal/files"
)

const ledgerVersion = 1

// ledger is a hidden file in an output folder, which lists what a tool wrote there.
type ledger struct {
	Version int              `json:"version"`
	Files   map[string]entry `json:"files"`
}

type entry struct {
	// Source is relative to the folder, so that the two can be moved or committed together.
	Source string `json:"source"`
	Hash   string `json:"hash"`
	// Private is a file that players must not get.
	Private bool `json:"private,omitempty"`
}

// readLedger gives an empty one for a file that is missing, damaged or of another version.
func readLedger(folder, tool string) (found ledger, path string, text []byte) {
	path = filepath.Join(folder, ".tickwell-"+tool)
	text, _ = os.ReadFile(path)
	if json.Unmarshal(text, &found) != nil || found.Version != ledgerVersion {
		found.Files = nil
	}
	return found, path, text
}

// PrivateFiles names what a tool has written in a folder for servers alone.
func PrivateFiles(folder, tool string) (names []string) {
	written, _, _ := readLedger(folder, tool)
	for name, file := range written.Files {
		if file.Private {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// Run is what one run of a tool gives a folder. Runs on other inputs may share the folder.
type Run struct {
	Tool, Folder string
	// Sources are all the files that were read, and Roots the folders in which they were sought or named.
	Sources, Roots []string
	// Made gives a source for the name of each file that the run has staged, or found up to date.
	Made map[string]string
	// Private holds the names of those that players must not get.
	Private map[string]bool
}

// Sweep has Commit remove what the tool wrote earlier and no longer makes: files
// whose source the run has read, or has gone from its roots. A file that has been
// changed since is no longer the tool's, and stays. It returns the names to be removed.
func (s *Stage) Sweep(run Run) (stale []string, err error) {
	earlier, path, before := readLedger(run.Folder, run.Tool)
	next := ledger{Version: ledgerVersion}
	if next.Files, err = s.entries(run, earlier); err != nil {
		return nil, err
	}
	outdates := run.outdates()
	for _, name := range slices.Sorted(maps.Keys(earlier.Files)) {
		written, file := earlier.Files[name], filepath.Join(run.Folder, name)
		if _, made := next.Files[name]; made || name != filepath.Base(name) {
			continue
		}
		if !outdates(written.Source) {
			next.Files[name] = written
		} else if hash, err := hashOf(file); err == nil && hash == written.Hash {
			stale, s.removals = append(stale, name), append(s.removals, file)
		}
	}
	text, err := json.MarshalIndent(next, "", "\t")
	if err != nil || bytes.Equal(text, before) {
		return stale, err
	}
	return stale, s.Add(path, files.Bytes(text))
}

func (s *Stage) entries(run Run, earlier ledger) (map[string]entry, error) {
	staged := map[string]string{}
	for _, step := range s.moves {
		staged[step.final] = step.staged
	}
	entries := map[string]entry{}
	for name, source := range run.Made {
		path, hash := filepath.Join(run.Folder, name), earlier.Files[name].Hash
		if staged[path] != "" || hash == "" {
			var err error
			if hash, err = hashOf(cmp.Or(staged[path], path)); err != nil {
				return nil, err
			}
		}
		entries[name] = entry{Source: run.relative(source), Hash: hash, Private: run.Private[name]}
	}
	return entries, nil
}

// outdates returns a test of whether the run has the last word on a ledger's source.
func (r Run) outdates() func(source string) bool {
	read := map[string]bool{}
	for _, source := range r.Sources {
		read[r.relative(source)] = true
	}
	return func(source string) bool {
		if read[source] {
			return true
		}
		if !filepath.IsAbs(source) {
			source = filepath.Join(Absolute(r.Folder), source)
		}
		_, err := os.Stat(source)
		return errors.Is(err, fs.ErrNotExist) && slices.ContainsFunc(r.Roots, func(root string) bool {
			below, err := filepath.Rel(Absolute(root), source)
			return err == nil && filepath.IsLocal(below)
		})
	}
}

// relative leaves a path on another drive absolute.
func (r Run) relative(path string) string {
	path = Absolute(path)
	if below, err := filepath.Rel(Absolute(r.Folder), path); err == nil {
		path = below
	}
	return filepath.ToSlash(path)
}

func hashOf(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := xxh3.New()
	_, err = io.Copy(hash, file)
	return fmt.Sprintf("%016x", hash.Sum64()), err
}
