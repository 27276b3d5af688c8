package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/tickwell/tickwell/bench/internal/child"
)

const minNodeMajor = 22

// tools is everything that trials need, made ready once.
type tools struct {
	scratchDir, benchDir      string
	self, tickwell, tanks     string
	node, nodeVersion         string
	certificate               *certificate
	serverCore, generatorCore int
}

// prepare builds and installs what the chosen servers need, and nothing else.
func prepare(ctx context.Context, scratchDir string, chosen options) (*tools, error) {
	ready := &tools{scratchDir: scratchDir}
	var err error
	if ready.generatorCore, ready.serverCore, err = child.TwoCores(); err != nil {
		return nil, err
	}
	if err = raiseFileLimit(); err != nil {
		return nil, err
	}
	if ready.self, err = os.Executable(); err != nil {
		return nil, err
	}
	if ready.benchDir, err = findBenchDir(ctx); err != nil {
		return nil, err
	}
	if ready.certificate, err = writeCertificate(scratchDir); err != nil {
		return nil, err
	}
	for _, server := range append(chosen.relays(), chosen.tankGames()...) {
		switch {
		case server.program == colyseusProgram:
			err = ready.installColyseus(ctx)
		case server.program == tickwellProgram && ready.tickwell == "":
			err = ready.buildTickwell(ctx)
		case server.program == tanksProgram && ready.tanks == "":
			err = ready.buildTanks(ctx)
		}
		if err != nil {
			return nil, err
		}
	}
	return ready, nil
}

// raiseFileLimit is for the children: Go raises its own limit, but hands them the original unless told.
func raiseFileLimit() error {
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit); err != nil {
		return err
	}
	limit.Cur = limit.Max
	return syscall.Setrlimit(syscall.RLIMIT_NOFILE, &limit)
}

func findBenchDir(ctx context.Context) (string, error) {
	build, _ := debug.ReadBuildInfo()
	dir, err := output(ctx, "", "go", "list", "-m", "-f", "{{.Dir}}", build.Main.Path)
	if err != nil {
		return "", fmt.Errorf("run this command inside bench/: %w", err)
	}
	return dir, nil
}

func (t *tools) repositoryDir() string {
	return filepath.Dir(t.benchDir)
}

func (t *tools) buildTickwell(ctx context.Context) error {
	log.Print("building tickwell")
	t.tickwell = filepath.Join(t.scratchDir, "tickwell")
	_, err := output(ctx, t.repositoryDir(), "go", "build", "-o", t.tickwell, "./cmd/tickwell")
	return err
}

func (t *tools) buildTanks(ctx context.Context) error {
	log.Print("building the tank game")
	t.tanks = filepath.Join(t.scratchDir, "tanks")
	_, err := output(ctx, t.repositoryDir(), t.tickwell, "build", "games/tanks", "-o", t.tanks)
	return err
}

func (t *tools) installColyseus(ctx context.Context) error {
	if err := t.findNode(ctx); err != nil {
		return fmt.Errorf("running Colyseus needs Node %d or newer on PATH (or leave it out of --only): %w",
			minNodeMajor, err)
	}
	lock, err := os.Stat(filepath.Join(t.benchDir, "package-lock.json"))
	if err != nil {
		return err
	}
	installed, err := os.Stat(filepath.Join(t.benchDir, "node_modules", ".package-lock.json"))
	if err == nil && !installed.ModTime().Before(lock.ModTime()) {
		return nil
	}
	log.Print("installing Colyseus")
	_, err = output(ctx, t.benchDir, "npm", "ci")
	return err
}

func (t *tools) findNode(ctx context.Context) error {
	var err error
	if t.node, err = exec.LookPath("node"); err != nil {
		return err
	}
	if t.nodeVersion, err = output(ctx, "", t.node, "--version"); err != nil {
		return err
	}
	var major int
	if _, err := fmt.Sscanf(t.nodeVersion, "v%d.", &major); err != nil || major < minNodeMajor {
		return fmt.Errorf("%s is %s", t.node, t.nodeVersion)
	}
	return nil
}

// output runs a tool to its end and returns what it printed. A failure carries the tool's own message.
func output(ctx context.Context, dir, name string, args ...string) (string, error) {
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
