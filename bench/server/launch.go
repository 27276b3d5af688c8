package main

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"os"
	"time"

	"github.com/tickwell/tickwell/bench/internal/child"
	"github.com/tickwell/tickwell/bench/internal/workload"
)

const (
	loopback = "127.0.0.1"

	startTimeout   = 30 * time.Second
	healthInterval = 20 * time.Millisecond
)

// runningServer is a server that has answered its health check.
type runningServer struct {
	*child.Process
	addr, dataDir string
	// output is safe to read once the process has exited.
	output bytes.Buffer
}

// Stop kills the server, and removes its data.
func (s *runningServer) Stop() {
	s.Process.Stop()
	_ = os.RemoveAll(s.dataDir)
}

func (t *tools) launch(ctx context.Context, server *contestant) (*runningServer, error) {
	dataDir, err := os.MkdirTemp(t.scratchDir, "data-")
	if err != nil {
		return nil, err
	}
	addr, err := workload.FreeAddress()
	if err != nil {
		return nil, err
	}
	running := &runningServer{addr: addr, dataDir: dataDir}
	command := t.serverCommand(server, addr, dataDir)
	command.Stdout, command.Stderr = &running.output, &running.output
	if running.Process, err = child.Start(command, t.cores(server, t.serverCore)...); err != nil {
		return nil, fmt.Errorf("start %s: %w", server.name, err)
	}
	if err := t.awaitHealth(ctx, running, server.url(addr)+workload.HealthPath); err != nil {
		running.Stop()
		return nil, fmt.Errorf("start %s: %w\n%s", server.name, err, &running.output)
	}
	return running, nil
}

func (t *tools) awaitHealth(ctx context.Context, server *runningServer, url string) error {
	client := &http.Client{Timeout: time.Second, Transport: &http.Transport{
		DisableKeepAlives: true,
		TLSClientConfig:   &tls.Config{RootCAs: t.certificate.authority},
	}}
	timeout := time.After(startTimeout)
	for {
		if response, err := client.Get(url); err == nil {
			_ = response.Body.Close()
			if response.StatusCode == http.StatusOK {
				return nil
			}
		}
		select {
		case <-time.After(healthInterval):
		case <-server.Exited():
			return errors.Join(errors.New("it exited"), server.Wait())
		case <-timeout:
			return fmt.Errorf("%s did not answer 200 within %v", url, startTimeout)
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
