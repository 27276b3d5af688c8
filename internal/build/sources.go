package build

import (
	"bytes"
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// sourceTree hashes packages from their folders and not from what one target
// compiles, so every build-tag variant counts, and so does all that it imports.
type sourceTree struct {
	game string
	// packages is always listed for wasm, so that the system that builds has no
	// say in which embedded files count.
	packages map[string]goPackage
	read     map[string]packageSource
}

type packageSource struct {
	hash    string
	imports []string
}

func newSourceTree(game string, inWasm []goPackage) *sourceTree {
	tree := &sourceTree{game: game, packages: map[string]goPackage{}, read: map[string]packageSource{}}
	tree.add(inWasm)
	return tree
}

func (t *sourceTree) add(packages []goPackage) {
	for _, listed := range packages {
		t.packages[listed.ImportPath] = listed
	}
}

// hash covers a package and all that it imports from outside the standard library.
func (t *sourceTree) hash(ctx context.Context, root string) (string, error) {
	hashes := map[string]string{}
	for wave := []string{root}; len(wave) > 0; {
		if err := t.locate(ctx, wave); err != nil {
			return "", err
		}
		var next []string
		for _, importPath := range wave {
			if _, seen := hashes[importPath]; seen || t.packages[importPath].Standard {
				continue
			}
			source, err := t.source(importPath)
			if err != nil {
				return "", err
			}
			hashes[importPath] = source.hash
			next = append(next, source.imports...)
		}
		wave = next
	}
	var summary []byte
	for _, importPath := range slices.Sorted(maps.Keys(hashes)) {
		summary = fmt.Appendln(summary, importPath, hashes[importPath])
	}
	return shortHash(summary), nil
}

// locate lists the packages that only other targets import.
func (t *sourceTree) locate(ctx context.Context, importPaths []string) error {
	missing := slices.DeleteFunc(slices.Clone(importPaths), func(importPath string) bool {
		_, known := t.packages[importPath]
		return known
	})
	if len(missing) == 0 {
		return nil
	}
	packages, err := listPackages(ctx, t.game, wasmTarget, missing...)
	t.add(packages)
	return err
}

func (t *sourceTree) source(importPath string) (packageSource, error) {
	if source, ok := t.read[importPath]; ok {
		return source, nil
	}
	listed := t.packages[importPath]
	if listed.Dir == "" {
		return packageSource{}, fmt.Errorf("cannot find the package %s; check the import and run `go mod tidy`", importPath)
	}
	source, err := readPackage(listed)
	t.read[importPath] = source
	return source, err
}

func readPackage(listed goPackage) (packageSource, error) {
	entries, err := os.ReadDir(listed.Dir)
	if err != nil {
		return packageSource{}, err
	}
	var names []string
	for _, entry := range entries {
		if !entry.IsDir() && isSource(entry.Name()) {
			names = append(names, entry.Name())
		}
	}

	var summary []byte
	var imports []string
	for _, name := range slices.Concat(names, listed.EmbedFiles) {
		path := filepath.Join(listed.Dir, name)
		data, err := os.ReadFile(path)
		if err != nil {
			return packageSource{}, err
		}
		if filepath.Ext(name) == ".go" && slices.Contains(names, name) {
			file, err := parser.ParseFile(token.NewFileSet(), path, data, parser.ImportsOnly|parser.ParseComments)
			if err != nil {
				return packageSource{}, err
			}
			if isNeverBuilt(file) {
				continue
			}
			imports = append(imports, importsOf(file)...)
		}
		summary = fmt.Appendln(summary, name, shortHash(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))))
	}
	slices.Sort(imports)
	return packageSource{hash: shortHash(summary), imports: slices.Compact(imports)}, nil
}

func isSource(name string) bool {
	if strings.HasSuffix(name, "_test.go") || strings.HasPrefix(name, "_") || strings.HasPrefix(name, ".") {
		return false
	}
	return slices.Contains([]string{".go", ".s", ".c", ".h"}, filepath.Ext(name))
}

// isNeverBuilt recognises generators and the like, whose imports need not be in go.mod.
func isNeverBuilt(file *ast.File) bool {
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if strings.TrimSpace(comment.Text) == "//go:build ignore" {
				return true
			}
		}
	}
	return file.Name.Name == "main"
}

func importsOf(file *ast.File) []string {
	var imports []string
	for _, spec := range file.Imports {
		// "C" is cgo's marker and not a package.
		if importPath, err := strconv.Unquote(spec.Path.Value); err == nil && importPath != "C" {
			imports = append(imports, importPath)
		}
	}
	return imports
}
