package build

import (
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/tickwell/tickwell/internal/source"
)

// FindSource returns the folder of one of Tickwell's own packages: in the checkout or
// the game's copy that the working directory leads to, or else unpacked from the tool.
func FindSource(ctx context.Context, importPath string) (string, error) {
	folder, err := FindPackage(ctx, importPath)
	if err == nil && folder != "" || errors.Is(err, exec.ErrNotFound) || ctx.Err() != nil {
		return folder, err
	}
	root, err := source.Unpack()
	return filepath.Join(root, strings.TrimPrefix(importPath, Toolkit)), err
}

// ToolkitFolder returns where the module around a folder gets Tickwell from.
func ToolkitFolder(ctx context.Context, game string) (string, error) {
	output, err := goTool(ctx, game, nil, "list", "-m", "-f", "{{.Dir}}", Toolkit)
	return strings.TrimSpace(string(output)), err
}
