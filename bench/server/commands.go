package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
)

func (c *contestant) url(addr string) string {
	if c.tls {
		return "https://" + addr
	}
	return "http://" + addr
}

func (t *tools) serverCommand(server *contestant, addr, dataDir string) *exec.Cmd {
	var command *exec.Cmd
	switch server.program {
	case thisProgram:
		command = exec.Command(t.self, "serve", server.name, "--addr", addr)
	case tickwellProgram:
		command = exec.Command(t.tickwell, "relay", "--addr", addr, "--data", dataDir)
	case tanksProgram:
		command = exec.Command(t.tanks, "serve", "--addr", addr, "--data", dataDir)
	case colyseusProgram:
		command = exec.Command(t.node, filepath.Join(t.benchDir, "colyseus", "relay.js"), addr)
		command.Env = append(os.Environ(), "NODE_ENV=production")
	}
	if server.tls {
		command.Args = append(command.Args, "--tls-cert", t.certificate.file, "--tls-key", t.certificate.keyFile)
	}
	command.Args = append(command.Args, server.shapeFlags()...)
	if server.loops != 0 {
		command.Args = append(command.Args, "--loops", strconv.Itoa(server.loops))
	}
	return command
}

// shapeFlags are for a relay, and for this program's generator.
func (c *contestant) shapeFlags() (flags []string) {
	if c.tickRate != 0 {
		flags = append(flags, "--tick-rate", strconv.Itoa(c.tickRate))
	}
	if c.seats != 0 {
		flags = append(flags, "--seats", strconv.Itoa(c.seats))
	}
	return flags
}

// cores returns where a server or its generator runs, given the core that is its own.
func (t *tools) cores(server *contestant, own int) []int {
	if server.loops != 0 {
		return []int{t.serverCore, t.generatorCore}
	}
	return []int{own}
}

func (t *tools) generatorCommand(plan plan, addr string) *exec.Cmd {
	server := plan.server
	var command *exec.Cmd
	switch {
	case server.dial != nil:
		command = exec.Command(t.self, append([]string{"bots", server.name}, server.shapeFlags()...)...)
	case server.program == tickwellProgram:
		command = exec.Command(t.tickwell, "bots", "--transport", server.transport, "--json")
	default:
		command = exec.Command(t.tanks, "bots", "--transport", server.transport, "--json",
			"--mode", "lockstep", "--recorded")
	}
	command.Args = append(command.Args,
		"--url", server.url(addr),
		"--players", strconv.Itoa(plan.players),
		"--warmup", plan.warmup.String(),
		"--duration", plan.window.String(),
	)
	if plan.allAtOnce {
		command.Args = append(command.Args, "--at-once", strconv.Itoa(plan.players))
	}
	if server.tls {
		command.Args = append(command.Args, "--ca", t.certificate.file)
	}
	return command
}
