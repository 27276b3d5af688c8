package main

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/tickwell/tickwell/bench/internal/workload"
)

func expectNear(t *testing.T, what string, got, want float64) {
	t.Helper()
	if math.Abs(got-want) > 1e-9 {
		t.Errorf("%s is %g, want %g", what, got, want)
	}
}

// twoSecondTrial has 1,000 players, and a server that spends half a second and grows from 10 MB to 18 MB.
func twoSecondTrial(server *contestant, report workload.Report) trial {
	opened := sample{at: time.Unix(100, 0), serverCPU: time.Second, generatorCPU: time.Second}
	closed := sample{
		at:             time.Unix(102, 0),
		serverCPU:      1500 * time.Millisecond,
		generatorCPU:   2 * time.Second,
		serverResident: 18e6,
	}
	return newTrial(plan{server: server, players: 1000}, report, sample{serverResident: 10e6}, opened, closed)
}

func TestTrialArithmetic(t *testing.T) {
	result := twoSecondTrial(floorWS, workload.Report{Players: 1000, FramesPerSecond: 20})
	expectNear(t, "CPU per frame", result.MicrosPerFrame, 12.5)
	expectNear(t, "the server's share", result.ServerCoreShare, 0.25)
	expectNear(t, "the generator's share", result.GeneratorCoreShare, 0.5)
	expectNear(t, "growth", result.GrowthKBPerPlayer, 8)
	expectNear(t, "total", result.TotalKBPerPlayer, 18)
}

func TestWhatCountsAsHeld(t *testing.T) {
	for name, test := range map[string]struct {
		server *contestant
		report workload.Report
		held   bool
	}{
		"just enough":      {floorWS, workload.Report{Players: 1000, FramesPerSecond: 19.9}, true},
		"slow":             {floorWS, workload.Report{Players: 1000, FramesPerSecond: 19.5}, false},
		"Colyseus's timer": {colyseus, workload.Report{Players: 1000, FramesPerSecond: 19.5}, true},
		"tanks at 20 Hz":   {tanksWS, workload.Report{Players: 1000, FramesPerSecond: 20}, false},
		"gaps":             {floorWS, workload.Report{Players: 1000, FramesPerSecond: 20, GapP99Milliseconds: 100}, false},
		"a drop":           {floorWS, workload.Report{Players: 1000, FramesPerSecond: 20, Dropped: 1}, false},
		"a missing player": {floorWS, workload.Report{Players: 999, FramesPerSecond: 20}, false},
		"a late generator": {floorWS, workload.Report{Players: 1000, FramesPerSecond: 20, Saturated: true}, false},
		"silence":          {floorWS, workload.Report{Players: 1000}, false},
	} {
		if got := twoSecondTrial(test.server, test.report).Held; got != test.held {
			t.Errorf("%s: held is %t", name, got)
		}
	}
}

func TestMediansLeaveOutFailures(t *testing.T) {
	repeats := []trial{{MicrosPerFrame: 30}, {Failure: "refused"}, {MicrosPerFrame: 8}, {MicrosPerFrame: 10}}
	expectNear(t, "the median of three", newCPUResult(repeats).MicrosPerFrame, 10)
	expectNear(t, "the median of two", newCPUResult(repeats[1:]).MicrosPerFrame, 9)
}

func TestTankPlayersGetAsManyFramesInWholeRooms(t *testing.T) {
	for relayPlayers, want := range map[int]int{3000: 1998, 1200: 798, 6: 6} {
		if got := tankPlayers(relayPlayers); got != want {
			t.Errorf("%d relay players: %d tank players, want %d", relayPlayers, got, want)
		}
	}
}

func TestSamplesAreTakenAtTheMarksOnly(t *testing.T) {
	var taken int64
	take := func() (sample, error) {
		taken++
		return sample{at: time.Unix(taken, 0)}, nil
	}
	progress := "joined 6\nINFO measuring for 2s\nstill measuring\nINFO measured\nbye\n"
	opened, closed, err := sampleAtMarks(strings.NewReader(progress), take)
	if err != nil || opened.at.Unix() != 1 || closed.at.Unix() != 2 {
		t.Errorf("sampled %v and %v, error %v", opened, closed, err)
	}
	if _, _, err := sampleAtMarks(strings.NewReader("measuring\n"), take); err == nil {
		t.Error("a window that never closed was accepted")
	}
}
