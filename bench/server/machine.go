package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/prometheus/procfs"
	"golang.org/x/sys/unix"

	"github.com/tickwell/tickwell/bench/internal/toolchain"
)

const kibPerGiB = 1 << 20

var peerModules = []string{"github.com/lxzan/gws", "github.com/xtaci/kcp-go/v5"}

// machine is what a reader needs in order to compare two runs.
type machine struct {
	Processor     string   `json:"processor"`
	Cores         int      `json:"cores"`
	MemoryGiB     float64  `json:"memory_gib"`
	Kernel        string   `json:"kernel"`
	ServerCore    int      `json:"server_core"`
	GeneratorCore int      `json:"generator_core"`
	Versions      []string `json:"versions"`
}

func describeMachine(ctx context.Context, ready *tools) (machine, error) {
	proc, err := procfs.NewDefaultFS()
	if err != nil {
		return machine{}, err
	}
	processors, err := proc.CPUInfo()
	if err != nil {
		return machine{}, err
	}
	memory, err := proc.Meminfo()
	if err != nil {
		return machine{}, err
	}
	var system unix.Utsname
	if err := unix.Uname(&system); err != nil {
		return machine{}, err
	}
	versions, err := listVersions(ctx, ready)
	return machine{
		Processor:     processors[0].ModelName,
		Cores:         len(processors),
		MemoryGiB:     float64(*memory.MemTotal) / kibPerGiB,
		Kernel:        unix.ByteSliceToString(system.Release[:]),
		ServerCore:    ready.serverCore,
		GeneratorCore: ready.generatorCore,
		Versions:      versions,
	}, err
}

func listVersions(ctx context.Context, ready *tools) ([]string, error) {
	versions := []string{runtime.Version()}
	// A source archive has no commit to name.
	if commit, err := toolchain.Output(ctx, ready.benchDir, "git", "describe", "--always", "--dirty"); err == nil {
		versions = append(versions, "Tickwell "+commit)
	}
	build, _ := debug.ReadBuildInfo()
	for _, module := range build.Deps {
		if slices.Contains(peerModules, module.Path) {
			versions = append(versions, module.Path+" "+module.Version)
		}
	}
	if ready.node == "" {
		return versions, nil
	}
	manifest, err := os.ReadFile(filepath.Join(ready.benchDir, "node_modules", "@colyseus", "core", "package.json"))
	if err != nil {
		return nil, err
	}
	var installed struct{ Version string }
	err = json.Unmarshal(manifest, &installed)
	return append(versions, "Colyseus "+installed.Version, "Node "+ready.nodeVersion), err
}

func (m machine) String() string {
	return fmt.Sprintf("%s, %d cores, %.0f GiB, Linux %s; server on core %d, generator on core %d\n%s\n",
		m.Processor, m.Cores, m.MemoryGiB, m.Kernel, m.ServerCore, m.GeneratorCore, strings.Join(m.Versions, ", "))
}
