package main

import (
	"testing"

	"github.com/tickwell/tickwell/bench/internal/workload"
)

const testMaxPlayers = 9000

// withCapacity plays a server that holds up to capacity players and runs out of CPU above that.
func withCapacity(capacity int) func(players int) trial {
	return func(players int) trial {
		return trial{Players: players, Held: players <= capacity, ServerCoreShare: 1}
	}
}

func finish(begun *search, try func(players int) trial) (tried []int) {
	for players, ok := begun.next(); ok; players, ok = begun.next() {
		tried = append(tried, players)
		begun.record(try(players))
	}
	return tried
}

func TestSearchFindsEveryCapacityInFiveTrials(t *testing.T) {
	for capacity := 0; capacity < testMaxPlayers; capacity += 100 {
		search := newSearch(testMaxPlayers, nil)
		tried := finish(search, withCapacity(capacity))
		if want := capacity / ladderStep * ladderStep; search.held != want || search.limit() != limitServer {
			t.Errorf("capacity %d: held %d, limited by %s; want %d", capacity, search.held, search.limit(), want)
		}
		if len(tried) > 5 {
			t.Errorf("capacity %d: tried %v", capacity, tried)
		}
	}
}

func TestSearchStartsFromEarlierTrials(t *testing.T) {
	server := withCapacity(1600)
	search := newSearch(testMaxPlayers, []trial{server(1200), server(3000)})
	for _, players := range finish(search, server) {
		if players <= 1200 || players >= 3000 {
			t.Errorf("tried %d, whose outcome was known", players)
		}
	}
	if search.held != 1500 {
		t.Errorf("held %d, want 1500", search.held)
	}
}

func TestSearchSurvivesOneNoisyTrial(t *testing.T) {
	search, noisy := newSearch(testMaxPlayers, nil), true
	finish(search, func(players int) trial {
		if noisy {
			noisy = false
			return trial{Players: players, ServerCoreShare: 0.5}
		}
		return withCapacity(6000)(players)
	})
	if search.held != 6000 {
		t.Errorf("held %d, want 6000", search.held)
	}
}

func TestSearchNamesItsLimit(t *testing.T) {
	for want, miss := range map[limit]trial{
		limitServer:    {ServerCoreShare: 0.6, GeneratorCoreShare: 0.5},
		limitGenerator: {ServerCoreShare: 0.6, GeneratorCoreShare: 0.99},
		limitBoth:      {ServerCoreShare: 0.99, GeneratorCoreShare: 0.99},
		limitDisturbed: {GeneratorCoreShare: 0.5, Report: workload.Report{Saturated: true}},
		limitFailure:   {Failure: "connection refused"},
		limitLadder:    {Held: true},
	} {
		search := newSearch(testMaxPlayers, nil)
		finish(search, func(players int) trial {
			miss.Players = players
			return miss
		})
		if got := search.limit(); got != want {
			t.Errorf("limited by %q, want %q", got, want)
		}
	}
}
