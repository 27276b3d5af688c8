package table

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/tickwell/tickwell/content/internal/staging"
	"github.com/tickwell/tickwell/internal/files"
)

// cache is what the last successful run with the same options learned about each input.
type cache struct {
	path    string // "" when there is no cache
	outputs []Output
	content cacheContent
}

type cacheContent struct {
	// Program identifies the converter, since another version may convert the same input differently.
	Program stamp
	Sources map[string]*source
}

// stamp tells whether a file has been touched. A missing file has the zero stamp.
type stamp struct {
	Bytes, ModifiedNanoseconds int64
}

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}
	}
	return stamp{Bytes: info.Size(), ModifiedNanoseconds: info.ModTime().UnixNano()}
}

// loadCache treats a cache that is missing, damaged or another program's as empty.
func loadCache(options Options) cache {
	program, err := os.Executable()
	if options.CacheDir == "" || err != nil {
		return cache{}
	}
	identity := fmt.Sprintf("%q %q %q %#v", staging.Absolute("."), options.Inputs, options.Zone, options.Outputs)
	loaded := cache{
		path:    filepath.Join(options.CacheDir, fmt.Sprintf("tables-%016x", xxh3.HashString(identity))),
		outputs: options.Outputs,
	}
	data, err := os.ReadFile(loaded.path)
	if err == nil {
		err = gob.NewDecoder(bytes.NewReader(data)).Decode(&loaded.content)
	}
	if current := stampOf(program); err != nil || loaded.content.Program != current {
		loaded.content = cacheContent{Program: current}
	}
	return loaded
}

// lookUp returns the earlier result for a file, if its content is the same and its outputs are as they were left.
func (c *cache) lookUp(file *source) *source {
	earlier := c.content.Sources[file.Path]
	if earlier == nil || earlier.Hash != file.Hash {
		return nil
	}
	for _, table := range earlier.Tables {
		if !slices.Equal(table.Written, c.stamps(table)) {
			return nil
		}
	}
	earlier.unchanged = true
	return earlier
}

func (c *cache) stamps(table *summary) (stamps []stamp) {
	for _, output := range c.outputs {
		stamps = append(stamps, stampOf(output.pathOf(table)))
	}
	return stamps
}

func (c *cache) save(sources []*source) error {
	if c.path == "" || !slices.ContainsFunc(sources, func(file *source) bool { return !file.unchanged }) {
		return nil
	}
	c.content.Sources = map[string]*source{}
	for _, file := range sources {
		c.content.Sources[file.Path] = file
		for _, table := range file.Tables {
			if !file.unchanged {
				table.Written = c.stamps(table)
			}
		}
	}
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(c.content); err != nil {
		return err
	}
	return files.WriteWhole(c.path, data.Bytes())
}
