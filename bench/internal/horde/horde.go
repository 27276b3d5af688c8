// Package horde is a game of 5,000 moving units, which the SDKs' benchmarks build beside tanks.
package horde

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/tickwell/tickwell/bench/internal/toolchain"
	"github.com/tickwell/tickwell/internal/build"
	"github.com/tickwell/tickwell/internal/files"
)

//go:embed rules/rules.go
var rules []byte

// BesideTanks returns the folders of "tanks" and "horde". It writes the second below scratch.
func BesideTanks(ctx context.Context, scratch string) (map[string]string, error) {
	bench, err := toolchain.BenchDir(ctx)
	if err != nil {
		return nil, err
	}
	checkout, folder := filepath.Dir(bench), filepath.Join(scratch, "horde-module")
	return map[string]string{"tanks": filepath.Join(checkout, "games", "tanks"), "horde": folder}, write(checkout, folder)
}

// write gives the game a module of its own, since a build looks for no rules below the toolkit's path.
func write(checkout, folder string) error {
	module, moduleErr := os.ReadFile(filepath.Join(checkout, "go.mod"))
	sums, sumsErr := os.ReadFile(filepath.Join(checkout, "go.sum"))
	module = bytes.Replace(module, []byte(build.Toolkit), []byte("example.com/horde"), 1)
	err := errors.Join(moduleErr, sumsErr)
	for name, data := range map[string][]byte{
		"go.mod":         fmt.Appendf(module, "\nrequire %s v0.0.0\nreplace %[1]s => %q\n", build.Toolkit, checkout),
		"go.sum":         sums,
		"main.go":        []byte("package main\n\nimport _ \"example.com/horde/rules\"\n\nfunc main() {}\n"),
		"rules/rules.go": rules,
	} {
		err = errors.Join(err, files.WriteWhole(filepath.Join(folder, name), data))
	}
	return err
}
