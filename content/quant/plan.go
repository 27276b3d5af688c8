package quant

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/tickwell/tickwell/content/internal/picture"
)

// job is one file of a Batch.
type job struct {
	source, target string
	inPlace        bool
}

// plan pairs each input with its output, and refuses pairs that would lose a file.
func (b Batch) plan() ([]job, error) {
	if info, err := os.Stat(b.Output); err == nil && !info.IsDir() {
		return nil, fmt.Errorf("the output %s is a file; give a folder", b.Output)
	}
	files, err := picture.Find(b.Inputs, b.Output)
	if err != nil {
		return nil, err
	}
	inputs := identify(files)
	var jobs []job
	sourceOfTarget := map[string]string{}
	for _, file := range files {
		next := job{source: file.Path, target: filepath.Clean(file.Path)}
		if b.Output != "" {
			next.target = filepath.Join(b.Output, file.Name)
		}
		if earlier, taken := sourceOfTarget[next.target]; taken {
			if inputs.find(earlier) == inputs.find(next.source) {
				continue // one file, named twice
			}
			return nil, fmt.Errorf("%s and %s would both become %s; rename one, or give a folder that holds both", earlier, next.source, next.target)
		}
		sourceOfTarget[next.target] = next.source

		replaced := inputs.find(next.target)
		next.inPlace = replaced != nil
		if next.inPlace && replaced != inputs.find(next.source) {
			return nil, fmt.Errorf("%s would replace %s, which is another input; choose another output folder", next.source, replaced.path)
		}
		if next.inPlace && !b.Overwrite {
			return nil, fmt.Errorf("%s: %w", next.source, ErrOverwrite)
		}
		jobs = append(jobs, next)
	}
	return jobs, nil
}

// identities recognises files under any path, through links and differences of
// letter case. They are grouped by size to keep a look-up short.
type identities map[int64][]*identity

type identity struct {
	path string
	info os.FileInfo
}

func identify(files []picture.File) identities {
	known := identities{}
	for _, file := range files {
		// A file that cannot be examined fails later, when it is read.
		if info, err := os.Stat(file.Path); err == nil {
			known[info.Size()] = append(known[info.Size()], &identity{path: file.Path, info: info})
		}
	}
	return known
}

// find returns nil when path leads to none of the files.
func (known identities) find(path string) *identity {
	info, err := os.Stat(path)
	if err != nil {
		return nil
	}
	for _, candidate := range known[info.Size()] {
		if os.SameFile(candidate.info, info) {
			return candidate
		}
	}
	return nil
}
