package build

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
)

// Toolkit is the path of Tickwell's own module.
const Toolkit = "github.com/tickwell/tickwell"

// wasmTarget is the environment that makes the go command build for the web.
var wasmTarget = []string{"GOOS=wasip1", "GOARCH=wasm"}

// goTool runs the go command in a folder and returns its standard output.
func goTool(ctx context.Context, folder string, environment []string, arguments ...string) ([]byte, error) {
	command := exec.CommandContext(ctx, "go", arguments...)
	command.Dir = folder
	command.Env = append(command.Environ(), environment...)
	// Interrupted and not killed, the go command removes its temporary files.
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
	command.WaitDelay = stopGrace / 2
	var complaints strings.Builder
	command.Stderr = &complaints

	output, err := command.Output()
	switch {
	case err == nil:
		return output, nil
	case errors.Is(err, exec.ErrNotFound):
		return nil, fmt.Errorf("%w; install Go from https://go.dev/dl", err)
	case complaints.Len() > 0:
		err = errors.New(strings.TrimSpace(complaints.String()))
	}
	return nil, fmt.Errorf("go %s in %s: %w", arguments[0], folder, err)
}

// goPackage is the part of `go list -json` that a build needs.
type goPackage struct {
	ImportPath, Name, Dir string
	Standard              bool
	Imports, Deps         []string
	EmbedFiles            []string
	Module                *goModule
	Error                 *struct{ Err string }
}

type goModule struct {
	Path, Dir string
	Main      bool
	Replace   *goModule
}

// listPackages describes packages and all that they import, each after its
// imports. A broken package is listed too, with its Error.
func listPackages(ctx context.Context, folder string, environment []string, patterns ...string) ([]goPackage, error) {
	const fields = "ImportPath,Name,Dir,Standard,Imports,Deps,EmbedFiles,Module,Error"
	arguments := append([]string{"list", "-e", "-deps", "-json=" + fields}, patterns...)
	output, err := goTool(ctx, folder, environment, arguments...)
	if err != nil {
		return nil, err
	}
	var packages []goPackage
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		var next goPackage
		if err := decoder.Decode(&next); err != nil {
			return nil, fmt.Errorf("reading the output of go list: %w", err)
		}
		packages = append(packages, next)
	}
	return packages, nil
}

// FindPackage returns the folder of a package, as the Go module around the
// working directory resolves it.
func FindPackage(ctx context.Context, importPath string) (string, error) {
	output, err := goTool(ctx, ".", nil, "list", "-find", "-f", "{{.Dir}}", importPath)
	return strings.TrimSpace(string(output)), err
}
