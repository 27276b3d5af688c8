// Package toolchain finds and runs the programs that benchmarks need.
package toolchain

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"
)

const minNodeMajor = 22

// BenchDir is the folder of this module.
func BenchDir(ctx context.Context) (string, error) {
	build, _ := debug.ReadBuildInfo()
	dir, err := Output(ctx, "", "go", "list", "-m", "-f", "{{.Dir}}", build.Main.Path)
	if err != nil {
		return "", fmt.Errorf("run this command inside bench/: %w", err)
	}
	return dir, nil
}

// Node returns the path and version of the Node on PATH.
func Node(ctx context.Context) (path, version string, err error) {
	if path, err = exec.LookPath("node"); err == nil {
		version, err = Output(ctx, "", path, "--version")
	}
	return path, version, err
}

// Colyseus installs Colyseus if need be, and returns a Node that can run it.
func Colyseus(ctx context.Context, benchDir string) (node, version string, err error) {
	var major int
	if node, version, err = Node(ctx); err == nil {
		if _, err = fmt.Sscanf(version, "v%d.", &major); err != nil || major < minNodeMajor {
			err = fmt.Errorf("%s is %s", node, version)
		}
	}
	if err != nil {
		return "", "", fmt.Errorf("running Colyseus needs Node %d or newer on PATH: %w", minNodeMajor, err)
	}
	lock, err := os.Stat(filepath.Join(benchDir, "package-lock.json"))
	if err != nil {
		return "", "", err
	}
	installed, err := os.Stat(filepath.Join(benchDir, "node_modules", ".package-lock.json"))
	if err != nil || installed.ModTime().Before(lock.ModTime()) {
		log.Print("installing Colyseus")
		_, err = Output(ctx, benchDir, "npm", "ci")
	}
	return node, version, err
}

// Output runs a tool to its end and returns what it printed. A failure carries the tool's own message.
func Output(ctx context.Context, dir, name string, args ...string) (string, error) {
	command := exec.CommandContext(ctx, name, args...)
	command.Dir = dir
	var complaints strings.Builder
	command.Stderr = &complaints
	printed, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w: %s", strings.Join(command.Args, " "), err,
			strings.TrimSpace(complaints.String()))
	}
	return strings.TrimSpace(string(printed)), nil
}
