package server_test

import (
	"runtime"
	"testing"
	"time"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/internal/arena"
	"github.com/tickwell/tickwell/match"
)

// This counts the whole process, so it is not parallel.
func TestSteadyTicksAllocateNothingOverRealSockets(t *testing.T) {
	game := arena.Game(1_000_000)
	game.TickRate = 120
	rules := arena.Rules(game)
	n := start(t, rules, waitLong)
	var sessions []*client.Session
	for _, transport := range []client.Transport{client.WebSocket, client.UDP, client.WebSocket, client.UDP} {
		sessions = append(sessions, n.client().Join(rules, client.Options{Mode: match.Lockstep, Transport: transport}))
	}
	n.until("the buffers have grown", func() bool { return sessions[0].Stats().Confirmed > 500 }, sessions...)

	const ticks = 360
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for last := sessions[0].Tick() + ticks; sessions[0].Tick() < last && sessions[0].Err() == nil; time.Sleep(4 * time.Millisecond) {
		for _, session := range sessions {
			session.Update()
		}
	}
	runtime.ReadMemStats(&after)
	// The runtime's own threads and timers account for a few.
	if allocations := after.Mallocs - before.Mallocs; allocations > ticks/4 || sessions[0].Err() != nil {
		t.Errorf("%d allocations in %d ticks of a server and four clients (%v)", allocations, ticks, sessions[0].Err())
	}
}
