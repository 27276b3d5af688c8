// Package simtest finds a game's desyncs before its players do.
//
// [Check] is the one call that most games need in `go test`. It is made of
// [CheckRollback], [CheckFiltered] and [Play], which runs a real room and real
// clients on a virtual clock and a seeded network. Nothing sleeps, and a failure
// names the seed that repeats it.
package simtest

import (
	"time"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/sim"
)

// Network describes each player's link to the server. The zero Network is perfect.
type Network struct {
	// RoundTrip is the least, and each way takes up to Jitter more.
	RoundTrip, Jitter time.Duration
	// Loss, Duplicate and Reorder are the chances of each for a packet, each way.
	Loss, Duplicate, Reorder float64
	// BurstLoss is the share of the time in which everything is lost.
	BurstLoss float64
	// Bandwidth is in bytes a second each way, or 0 for no limit.
	Bandwidth int
	// Drift is the most that a client's clock is fast or slow: 0.001 is 0.1%.
	Drift float64
	// Each player is cut off for up to five seconds Partitions times a minute,
	// and has its client killed and started again Crashes times, on average.
	Partitions, Crashes float64
}

// BadNetwork is a phone on a train.
var BadNetwork = Network{
	RoundTrip: 200 * time.Millisecond, Jitter: 40 * time.Millisecond,
	Loss: 0.1, Duplicate: 0.02, Reorder: 0.02, BurstLoss: 0.03, Drift: 0.002, Partitions: 1, Crashes: 1,
}

// Match describes a match for Play. A client in each seat plays with the game's
// bot, or at random if there is none, and sends random commands. An Open game
// gets six clients, and resident bots in half of its other seats.
type Match struct {
	Rules *sim.Rules
	// Mode may be match.Relay too: the clients then run the rules by themselves.
	Mode match.Mode
	Seed uint64
	// Transport is client.UDP if it is empty.
	Transport client.Transport
	Network   Network
	// TicksPerTurn is 1 if it is zero.
	TicksPerTurn int
	// Length stops a match that has not ended by then. Zero is ten minutes.
	Length time.Duration
	// Watch, if set, is called for each picture that a client would draw.
	Watch func(session *client.Session)
	// OnClaim, if set, gets each hit that a client reports in state sync.
	OnClaim func(seat sim.Seat, command []byte)
}

// TB is the part of testing.TB that Check uses.
type TB interface {
	Helper()
	Fatal(args ...any)
}

// Check fails the test unless the rules survive rollback on every tick, run on
// filtered worlds, and stay in sync over a BadNetwork in every mode. An Open
// game is played in state sync alone, and its seats keep changing hands.
//
// Each part plays 30 seconds of a match, or as little as 3 of a large world. For
// another length, call the parts.
func Check(t TB, rules *sim.Rules) {
	t.Helper()
	length := checkedLength(rules)
	for seed, mode := range []match.Mode{match.Lockstep, match.Rollback, match.State} {
		if rules.Open {
			mode = match.State
		}
		if err := CheckRollback(rules, uint64(seed), length); err != nil {
			t.Fatal(err)
		}
		if err := CheckFiltered(rules, uint64(seed), length); err != nil {
			t.Fatal(err)
		}
		if err := Play(Match{Rules: rules, Mode: mode, Seed: uint64(seed), Network: BadNetwork, Length: length}).Err(); err != nil {
			t.Fatal(err)
		}
	}
}
