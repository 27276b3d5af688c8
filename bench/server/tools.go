package main

import (
	"context"
	"log"
	"os"
	"path/filepath"
	"syscall"

	"github.com/tickwell/tickwell/bench/internal/child"
	"github.com/tickwell/tickwell/bench/internal/toolchain"
)

// tools is everything that trials need, made ready once.
type tools struct {
	scratchDir, benchDir      string
	self, tickwell, tanks     string
	node, nodeVersion         string
	certificate               *certificate
	serverCore, generatorCore int
}

// prepare builds and installs what these servers need, and nothing else.
func prepare(ctx context.Context, scratchDir string, servers []*contestant) (*tools, error) {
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
	if ready.benchDir, err = toolchain.BenchDir(ctx); err != nil {
		return nil, err
	}
	if ready.certificate, err = writeCertificate(scratchDir); err != nil {
		return nil, err
	}
	for _, server := range servers {
		switch {
		case server.program == colyseusProgram:
			ready.node, ready.nodeVersion, err = toolchain.Colyseus(ctx, ready.benchDir)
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

func (t *tools) repositoryDir() string {
	return filepath.Dir(t.benchDir)
}

func (t *tools) buildTickwell(ctx context.Context) error {
	log.Print("building tickwell")
	t.tickwell = filepath.Join(t.scratchDir, "tickwell")
	_, err := toolchain.Output(ctx, t.repositoryDir(), "go", "build", "-o", t.tickwell, "./cmd/tickwell")
	return err
}

func (t *tools) buildTanks(ctx context.Context) error {
	log.Print("building the tank game")
	t.tanks = filepath.Join(t.scratchDir, "tanks")
	_, err := toolchain.Output(ctx, t.repositoryDir(), "go", "build", "-o", t.tanks, "./games/tanks")
	return err
}
