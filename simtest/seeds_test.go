package simtest_test

import (
	"flag"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/internal/arena"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/simtest"
)

var (
	firstSeed = flag.Uint64("seed", 0, "the first seed of TestSeededMatches")
	seeds     = flag.Uint64("seeds", 80, "how many matches TestSeededMatches plays")
)

var everyMode = []match.Mode{match.Lockstep, match.Rollback, match.State, match.Relay}

// seededMatch draws everything from the seed, up to 30% loss and a 400 ms round trip.
func seededMatch(seed uint64) simtest.Match {
	random := rand.New(rand.NewPCG(seed, 1))
	sometimes := func(most float64) float64 { return most * random.Float64() * float64(random.IntN(2)) }
	spec := simtest.Match{
		Rules: arena.Rules(arena.Game(20 * arena.TickRate)), Seed: seed,
		Mode: everyMode[seed%4], Transport: client.UDP, TicksPerTurn: max(1, random.IntN(6)-2),
		Network: simtest.Network{
			RoundTrip: time.Duration(random.IntN(401)) * time.Millisecond,
			Jitter:    time.Duration(random.IntN(61)) * time.Millisecond,
			Loss:      float64(random.IntN(31)) / 100,
			Duplicate: sometimes(0.1), Reorder: sometimes(0.1), BurstLoss: sometimes(0.1),
			Drift: sometimes(0.005), Partitions: sometimes(4), Crashes: sometimes(4),
		},
	}
	if random.IntN(4) == 0 {
		spec.Transport = client.WebSocket
	}
	if random.IntN(4) == 0 {
		spec.Network.Bandwidth = 16_000 + random.IntN(50_000)
	}
	return spec
}

func TestSeededMatches(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		report := simtest.Play(seededMatch(seed))
		if err := report.Err(); err != nil {
			t.Errorf("%v\nrepeat with: go test ./simtest -run SeededMatches -seed %d -seeds 1", err, seed)
		} else if ending := report.Replay.Summary.Ending; ending != match.Finished {
			t.Errorf("seed %d: the match was %s", seed, ending)
		}
	}
}
