package main

import (
	"math"
	"os"
	"testing"
	"time"

	"github.com/tickwell/tickwell/bench/internal/child"
	"github.com/tickwell/tickwell/bench/internal/workload"
)

// roleVariable makes the test binary stand in for this program when a trial starts it again.
const roleVariable = "BENCH_TEST_RUN_MAIN"

func TestMain(tests *testing.M) {
	if os.Getenv(roleVariable) != "" {
		main()
		return
	}
	tests.Run()
}

func TestGoServersRelayEveryInput(t *testing.T) {
	if _, _, err := child.TwoCores(); err != nil {
		t.Skip(err)
	}
	t.Setenv(roleVariable, "1")
	ready, err := prepare(t.Context(), t.TempDir(), nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, server := range filter(allRelays, func(relay *contestant) bool { return relay.serve != nil }) {
		t.Run(server.name, func(t *testing.T) {
			t.Parallel()
			result, err := ready.runTrial(t.Context(),
				plan{server: server, players: 2 * workload.Seats, warmup: 5 * workload.Tick, window: time.Second})
			if err != nil || result.Failure != "" {
				t.Fatal(err, result.Failure)
			}
			// The margins allow for a busy test machine.
			report := result.Report
			if math.Abs(report.FramesPerSecond-workload.TickRate) > 5 ||
				math.Abs(report.InputsPerFrame-workload.Seats) > 1.5 || report.Dropped > 0 {
				t.Errorf("report: %+v", report)
			}
			if result.MicrosPerFrame <= 0 || result.TotalKBPerPlayer <= 0 {
				t.Errorf("the server was not measured: %+v", result)
			}
		})
	}
}
