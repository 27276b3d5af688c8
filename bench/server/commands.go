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
	return command
}

func (t *tools) generatorCommand(plan plan, addr string) *exec.Cmd {
	server := plan.server
	var command *exec.Cmd
	switch server.program {
	case thisProgram, colyseusProgram:
		command = exec.Command(t.self, "bots", server.name)
	case tickwellProgram:
		command = exec.Command(t.tickwell, "bots", "--transport", server.transport, "--json")
	case tanksProgram:
		command = exec.Command(t.tanks, "bots", "--transport", server.transport, "--json",
			"--mode", "lockstep", "--recorded")
	}
	command.Args = append(command.Args,
		"--url", server.url(addr),
		"--players", strconv.Itoa(plan.players),
		"--warmup", plan.warmup.String(),
		"--duration", plan.window.String(),
	)
	if server.tls {
		command.Args = append(command.Args, "--ca", t.certificate.file)
	}
	return command
}
