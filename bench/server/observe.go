package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/tickwell/tickwell/bench/internal/child"
	"github.com/tickwell/tickwell/bench/internal/workload"
)

// joinTimeout is what a generator may take beyond its warm-up and window.
const joinTimeout = 45 * time.Second

// sample is both processes at one edge of the window.
type sample struct {
	at                      time.Time
	serverCPU, generatorCPU time.Duration
	// serverResident is the server's own memory, and serverFiles the rest of its RSS.
	serverResident, serverFiles int64
}

// runTrial returns an error when the benchmark cannot go on. A server or generator that gives way under
// load is a result, and is recorded in the trial.
func (t *tools) runTrial(ctx context.Context, plan plan) (trial, error) {
	server, err := t.launch(ctx, plan.server)
	if err != nil {
		return trial{}, err
	}
	defer server.Stop()

	result, err := t.applyLoad(ctx, plan, server)
	if err != nil {
		select {
		case <-server.Exited():
			err = fmt.Errorf("the server exited: %s", lastLine(server.output.String()))
		default:
		}
		result = trial{Server: plan.server.name, Players: plan.players, Failure: err.Error()}
	}
	return result, ctx.Err()
}

func (t *tools) applyLoad(ctx context.Context, plan plan, server *runningServer) (trial, error) {
	idle, err := takeSample(server.Process, nil)
	if err != nil {
		return trial{}, err
	}
	limit := joinTimeout + plan.warmup + plan.window
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()

	var printed bytes.Buffer
	progress, progressWriter := io.Pipe()
	command := t.generatorCommand(plan, server.addr)
	command.Stdout, command.Stderr = &printed, progressWriter
	generator, err := child.Start(command, t.cores(plan.server, t.generatorCore)...)
	if err != nil {
		return trial{}, err
	}
	context.AfterFunc(ctx, generator.Stop)
	go func() { progressWriter.CloseWithError(generator.Wait()) }()

	opened, closed, err := sampleAtMarks(progress, func() (sample, error) {
		return takeSample(server.Process, generator)
	})
	_ = progress.Close()
	generator.Stop()
	if err != nil && ctx.Err() != nil {
		return trial{}, fmt.Errorf("the generator did not finish within %v", limit)
	}
	if err != nil {
		return trial{}, err
	}
	var report workload.Report
	if err := json.Unmarshal(printed.Bytes(), &report); err != nil {
		return trial{}, fmt.Errorf("read the generator's report: %w", err)
	}
	return newTrial(plan, report, idle, opened, closed), nil
}

// sampleAtMarks reads a generator's standard error to its end, and samples at the two marked lines.
func sampleAtMarks(progress io.Reader, take func() (sample, error)) (opened, closed sample, err error) {
	var latest string
	lines := bufio.NewScanner(progress)
	for err == nil && lines.Scan() {
		latest = lines.Text()
		switch {
		case opened.at.IsZero() && strings.Contains(latest, workload.WindowOpened):
			opened, err = take()
		case !opened.at.IsZero() && closed.at.IsZero() && strings.Contains(latest, workload.WindowClosed):
			closed, err = take()
		}
	}
	switch {
	case lines.Err() != nil:
		err = fmt.Errorf("the generator failed (%w): %s", lines.Err(), latest)
	case err == nil && closed.at.IsZero():
		err = errors.New("the generator did not mark its window")
	}
	return opened, closed, err
}

// takeSample takes a nil generator for one that has not started.
func takeSample(server, generator *child.Process) (taken sample, err error) {
	var serverErr, generatorErr error
	taken.at = time.Now()
	if taken.serverCPU, serverErr = server.CPUTime(); generator != nil {
		taken.generatorCPU, generatorErr = generator.CPUTime()
	}
	taken.serverResident, taken.serverFiles, err = server.ResidentBytes()
	return taken, errors.Join(serverErr, generatorErr, err)
}

func lastLine(text string) string {
	text = strings.TrimSpace(text)
	return text[strings.LastIndexByte(text, '\n')+1:]
}
