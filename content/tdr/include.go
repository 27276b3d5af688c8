package tdr

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// includer gathers the declarations of a file and of all that it includes.
type includer struct {
	declarations []*element
	bytesRead    int
	// seen holds real paths, so that a file reached by two routes is read once.
	seen map[string]bool
	// chain holds the real paths of the files now being read, outermost first.
	chain []string
}

// read returns the file's metalib, or nil if the file has been read before. The
// include element is nil for the first file.
func (i *includer) read(path string, include *element) (*element, error) {
	content, isNew, err := i.open(path)
	if err != nil && include != nil {
		err = include.errorf("%w", err)
	}
	if err != nil || !isNew {
		return nil, err
	}
	metalib, err := parseXML(path, content)
	if err != nil {
		return nil, err
	}
	for _, child := range metalib.children {
		if child.tag != "include" {
			i.declarations = append(i.declarations, child)
		} else if err := i.follow(child); err != nil {
			return nil, err
		}
	}
	i.chain = i.chain[:len(i.chain)-1]
	return metalib, nil
}

func (i *includer) follow(include *element) error {
	// Schemas written on Windows separate folders with backslashes.
	path := filepath.FromSlash(strings.ReplaceAll(include.get("file"), `\`, "/"))
	if path == "" {
		return include.errorf("the file attribute is missing")
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(include.file), path)
	}
	_, err := i.read(path, include)
	return err
}

// open reads a file that has not been seen, and adds it to the chain.
func (i *includer) open(path string) (content []byte, isNew bool, err error) {
	realPath, err := resolveFile(path)
	if err != nil {
		return nil, false, err
	}
	if start := slices.Index(i.chain, realPath); start >= 0 {
		names := mapped(i.chain[start:], filepath.Base)
		return nil, false, fmt.Errorf("include cycle: %s -> %s", strings.Join(names, " -> "), names[0])
	}
	if i.seen[realPath] {
		return nil, false, nil
	}
	if len(i.seen) == maxSchemaFiles {
		return nil, false, fmt.Errorf("the schema is past the limit of %d files", maxSchemaFiles)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, false, err
	}
	defer file.Close()
	content, err = io.ReadAll(io.LimitReader(file, maxSchemaBytes+1))
	if err != nil {
		return nil, false, err
	}
	i.bytesRead += len(content)
	if i.bytesRead > maxSchemaBytes {
		return nil, false, fmt.Errorf("%s takes the schema past the limit of %d bytes", path, maxSchemaBytes)
	}
	i.seen[realPath] = true
	i.chain = append(i.chain, realPath)
	return content, true, nil
}

// resolveFile refuses pipes and devices, since opening one can block for ever.
func resolveFile(path string) (string, error) {
	info, err := os.Stat(path)
	if os.IsNotExist(err) {
		return "", fmt.Errorf("%s: %w", path, os.ErrNotExist)
	}
	if err != nil {
		return "", err
	}
	if !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s is not a regular file", path)
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}
