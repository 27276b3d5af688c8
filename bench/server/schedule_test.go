package main

import (
	"context"
	"io"
	"log"
	"os"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

// runModel runs the schedule on servers that cost a fixed time per frame and hold what fits in one core.
func runModel(t *testing.T, microsPerFrame map[*contestant]float64, flags ...string) results {
	t.Helper()
	log.SetOutput(io.Discard)
	t.Cleanup(func() { log.SetOutput(os.Stderr) })
	chosen := parseOptions(t, flags...)
	measured, err := newSchedule(chosen, func(_ context.Context, plan plan) (trial, error) {
		cost := microsPerFrame[plan.server]
		share := cost * plan.server.minRate * float64(plan.players) / 1e6
		return trial{
			Server: plan.server.name, Players: plan.players, Held: share < 1,
			MicrosPerFrame: cost, ServerCoreShare: min(share, 1), GrowthKBPerPlayer: cost,
		}, nil
	}).run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return measured
}

func parseOptions(t *testing.T, flags ...string) options {
	t.Helper()
	var chosen options
	command := &cobra.Command{}
	chosen.register(command)
	if err := command.ParseFlags(flags); err != nil {
		t.Fatal(err)
	}
	return chosen
}

func TestAWholeRunJudgesEveryTarget(t *testing.T) {
	measured := runModel(t, map[*contestant]float64{
		tickwellWS: 9, colyseus: 27, floorWS: 7.5, tanksWS: 12.6, tankFloorWS: 10, tanksWSS: 15,
		tickwellUDP: 12, kcpRelay: 30, floorUDP: 6, tanksUDP: 24, tankFloorUDP: 6,
	})
	want := []target{
		{Measured: 3, Met: true}, {Measured: 3, Met: true}, {Measured: 1.2, Met: true},
		{Measured: 9, Met: true}, {Measured: 1.4, Met: true}, {Measured: 1.26, Met: true},
		{Measured: 2.5}, {Measured: 2.6}, {Measured: 2}, {Measured: 12}, {Measured: 2}, {Measured: 4},
		{Measured: 1.5},
	}
	if len(measured.Targets) != len(want) {
		t.Fatalf("targets: %+v", measured.Targets)
	}
	for index, got := range measured.Targets {
		expectNear(t, got.Transport+" "+got.Subject, got.Measured, want[index].Measured)
		if got.Met != want[index].Met {
			t.Errorf("%s %s: met is %t", got.Transport, got.Subject, got.Met)
		}
	}

	var printed strings.Builder
	if err := printResults(&printed, measured); err != nil {
		t.Fatal(err)
	}
	if misses := strings.Count(printed.String(), "not met"); misses != 7 {
		t.Errorf("%d misses in:\n%s", misses, &printed)
	}
}

func TestAGoodRatioAtALoadNotHeldIsNotMet(t *testing.T) {
	measured := runModel(t, map[*contestant]float64{tickwellWS: 20, floorWS: 20},
		"--only=tickwell-ws,floor-ws", "--parts=cpu")
	if len(measured.Targets) != 1 || measured.Targets[0].Met {
		t.Errorf("targets: %+v", measured.Targets)
	}
}

func TestRepeatsAreInterleaved(t *testing.T) {
	measured := runModel(t, nil, "--only=gws,floor-ws", "--parts=cpu", "--players=600", "--repeats=2")
	var order []string
	for _, result := range measured.Trials {
		order = append(order, result.Server)
	}
	if got := strings.Join(order, " "); got != "floor-ws gws floor-ws gws" {
		t.Errorf("ran %s", got)
	}
}

func TestBadFlagsAreNamed(t *testing.T) {
	for _, flag := range []string{"--only=nakama", "--parts=disk", "--players=1000", "--repeats=0", "--soak=1s"} {
		chosen := parseOptions(t, flag)
		name, _, _ := strings.Cut(flag, "=")
		if err := chosen.validate(); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: %v", flag, err)
		}
	}
}
