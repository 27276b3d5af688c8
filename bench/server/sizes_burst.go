package main

import (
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

const (
	// burstPlayers fill whole rooms.
	burstPlayers = 5004
	// At the workload's rate, so many would be more than one core holds.
	burstTickRate = 10
	bystanders    = 60
)

func (t *tools) measureBurst(ctx context.Context) (table, error) {
	made := table{
		title: fmt.Sprintf("A burst of %d joins, with a frame due every %d ms. Aim: no refusal, and running rooms miss no frame",
			burstPlayers, time.Second.Milliseconds()/burstTickRate),
		headings: "server\tall play after, s\tserver's CPU by then, s\tgenerator's\tdropped\trefusals\t" +
			"running rooms' p99 gap, ms\tlongest\town memory, MB",
	}
	for _, transport := range []*contestant{tickwellWS, tickwellUDP} {
		if err := t.burst(ctx, transport.at(burstTickRate), &made); err != nil {
			return made, err
		}
	}
	return made, nil
}

func (t *tools) burst(ctx context.Context, relay *contestant, into *table) error {
	server, err := t.launch(ctx, relay)
	if err != nil {
		return err
	}
	defer server.Stop()
	finish, err := t.startBystanders(server)
	if err != nil {
		return err
	}
	joined, err := t.applyLoad(ctx, plan{server: relay, players: burstPlayers, window: time.Second / 2, allAtOnce: true}, server)
	suffered, finishErr := finish()
	refusals, countErr := countRefusals(ctx, server)
	into.addRow("%s\t%.1f\t%.1f\t%.1f\t%d\t%s\t%.0f\t%.0f\t%.0f", relay.name, joined.opened.at.Sub(joined.idle.at).Seconds(),
		(joined.opened.serverCPU - joined.idle.serverCPU).Seconds(), joined.opened.generatorCPU.Seconds(), joined.Report.Dropped, refusals,
		suffered.GapP99Milliseconds, suffered.GapMaxMilliseconds, megabytes(joined.closed.serverResident))
	return errors.Join(err, finishErr, countErr)
}

// startBystanders returns once they play. They use UDP, where the kernel times each frame however late it is read.
func (t *tools) startBystanders(server *runningServer) (finish func() (workload.Report, error), err error) {
	var printed bytes.Buffer
	progress, progressWriter := io.Pipe()
	command := t.generatorCommand(plan{server: tickwellUDP, players: bystanders, window: joinTimeout}, server.addr)
	command.Stdout, command.Stderr = &printed, progressWriter
	generator, err := child.Start(command, t.generatorCore)
	if err != nil {
		return nil, err
	}
	go func() { progressWriter.CloseWithError(generator.Wait()) }()
	marked, ended := make(chan struct{}, 2), make(chan error, 1)
	go func() {
		_, _, err := sampleAtMarks(progress, func() (sample, error) {
			marked <- struct{}{}
			return sample{at: time.Now()}, nil
		})
		ended <- err
	}()
	select {
	case <-marked:
	case err := <-ended:
		return nil, err
	}
	return func() (report workload.Report, err error) {
		if err := errors.Join(generator.Interrupt(), <-ended); err != nil {
			return report, err
		}
		return report, json.Unmarshal(printed.Bytes(), &report)
	}, nil
}

// countRefusals lists the server's refusals by their code.
func countRefusals(ctx context.Context, server *runningServer) (string, error) {
	var metrics strings.Builder
	caller := newCaller(ctx, server)
	caller.call("/metrics", caller.adminToken, nil, &metrics)
	var counted []string
	for line := range strings.Lines(metrics.String()) {
		if count, is := strings.CutPrefix(strings.TrimSpace(line), "tickwell_refusals_total"); is && !strings.HasSuffix(count, " 0") {
			counted = append(counted, count)
		}
	}
	if counted == nil {
		return "none", caller.err()
	}
	return strings.Join(counted, ", "), caller.err()
}
