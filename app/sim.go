package app

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/internal/cli"
	"github.com/tickwell/tickwell/internal/histogram"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/server"
	"github.com/tickwell/tickwell/simtest"
)

// maxPrintedFailures keeps a rule that breaks every match from flooding the terminal.
const maxPrintedFailures = 5

func simCommand(config Config) *cobra.Command {
	var spec simtest.Match
	var matches int
	var asJSON bool
	command := &cobra.Command{
		Use:   "sim",
		Short: "Play seeded matches between bots on a simulated network",
		Long: `Play matches with a real room and real clients on a virtual clock.

Match number n, from 0, has the seed --seed plus n. The exit code is 1 if any fails.`,
		Example: `  GAME sim --matches 100 --mode state --rtt 200ms --jitter 40ms --loss 0.2`,
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			games, err := config.compile()
			if err != nil {
				return err
			}
			if spec.Rules = games[0]; matches < 1 {
				return errors.New("--matches must be above zero")
			}
			if err := checkSimFlags(&spec); err != nil {
				return err
			}
			totals := playAll(command, spec, matches)
			if err := cli.Print(command, totals, asJSON); err != nil || totals.Failed == 0 {
				return err
			}
			return fmt.Errorf("%d of %d matches failed", totals.Failed, matches)
		},
	}
	flags, network := command.Flags(), &spec.Network
	flags.Uint64Var(&spec.Seed, "seed", 1, "the first match's seed")
	flags.IntVar(&matches, "matches", 1, "how many matches to play")
	flags.StringVar((*string)(&spec.Mode), "mode", string(cmp.Or(config.Mode, server.DefaultMode)), "lockstep, rollback, state or relay")
	flags.StringVar((*string)(&spec.Transport), "transport", string(client.UDP), "udp or ws")
	flags.IntVar(&spec.TicksPerTurn, "ticks-per-turn", 1, "how many ticks share a packet")
	flags.DurationVar(&spec.Length, "length", 10*time.Minute, "stop a match that has not ended by then")
	flags.DurationVar(&network.RoundTrip, "rtt", 0, "the round trip")
	flags.DurationVar(&network.Jitter, "jitter", 0, "the most that is added to each way")
	flags.Float64Var(&network.Loss, "loss", 0, "the share of packets lost each way: 0.1 is 10%")
	flags.Float64Var(&network.BurstLoss, "burst-loss", 0, "the share of the time in which all is lost")
	flags.Float64Var(&network.Duplicate, "duplicate", 0, "the share of packets that arrive twice")
	flags.Float64Var(&network.Reorder, "reorder", 0, "the share of packets that are overtaken")
	flags.IntVar(&network.Bandwidth, "bandwidth", 0, "bytes a second each way (default: no limit)")
	flags.Float64Var(&network.Drift, "drift", 0, "the most that a client's clock is off: 0.001 is 0.1%")
	flags.Float64Var(&network.Partitions, "partitions", 0, "times a minute that each player is cut off")
	flags.Float64Var(&network.Crashes, "crashes", 0, "times a minute that each player's client is killed")
	flags.BoolVar(&asJSON, "json", false, "print the figures as one JSON object")
	return command
}

func checkSimFlags(spec *simtest.Match) error {
	const maxPerMinute, maxDelay = 60, 5 * time.Second
	network := spec.Network
	shares := []float64{network.Loss, network.BurstLoss, network.Duplicate, network.Reorder, network.Drift}
	switch {
	case spec.Mode != match.Relay && spec.Mode.CheckOnline() != nil:
		return fmt.Errorf("--mode is %q; it can be lockstep, rollback, state or relay", spec.Mode)
	case spec.Transport != client.UDP && spec.Transport != client.WebSocket:
		return fmt.Errorf("--transport is %q; it can be udp or ws", spec.Transport)
	case !(slices.Min(shares) >= 0 && slices.Max(shares) < 1):
		return errors.New("--loss, --burst-loss, --duplicate, --reorder and --drift are shares from 0 to below 1: write 10% as 0.1")
	case !(min(network.Partitions, network.Crashes) >= 0 && max(network.Partitions, network.Crashes) <= maxPerMinute):
		return fmt.Errorf("--partitions and --crashes can be 0 to %d", maxPerMinute)
	case min(network.RoundTrip, network.Jitter) < 0 || max(network.RoundTrip, network.Jitter) > maxDelay:
		return fmt.Errorf("--rtt and --jitter can be 0 to %s", maxDelay)
	case spec.Length <= 0 || network.Bandwidth < 0:
		return errors.New("--length must be above zero, and --bandwidth cannot be negative")
	}
	return match.CheckTurn(spec.TicksPerTurn, spec.Rules.TickRate)
}

type simTotals struct {
	Matches                   int     `json:"matches"`
	Failed                    int     `json:"failed"`
	Desyncs                   int     `json:"desyncs"`
	Stuck                     int     `json:"stuck"`
	FrameDelayP99Milliseconds float64 `json:"frame_delay_p99_ms"`
	BytesDownPerSecond        float64 `json:"bytes_down_per_second"`
}

func (t simTotals) String() string {
	return fmt.Sprintf("%d matches, %d failed: %d desyncs, %d stuck clients\np99 frame delay %.0f ms; %.0f bytes a second to each player",
		t.Matches, t.Failed, t.Desyncs, t.Stuck, t.FrameDelayP99Milliseconds, t.BytesDownPerSecond)
}

func playAll(command *cobra.Command, first simtest.Match, matches int) simTotals {
	totals, delays := simTotals{Matches: matches}, new(histogram.Durations)
	var mutex sync.Mutex
	var players errgroup.Group
	players.SetLimit(runtime.GOMAXPROCS(0))
	for number := range uint64(matches) {
		players.Go(func() error {
			spec := first
			spec.Seed += number
			report := simtest.Play(spec)
			mutex.Lock()
			defer mutex.Unlock()
			totals.Desyncs, totals.Stuck = totals.Desyncs+report.Desyncs, totals.Stuck+report.Stuck
			totals.BytesDownPerSecond += report.BytesDownPerSecond / float64(matches)
			for _, delay := range report.FrameDelays {
				delays.Add(delay)
			}
			if err := report.Err(); err != nil {
				if totals.Failed++; totals.Failed <= maxPrintedFailures {
					fmt.Fprintf(command.ErrOrStderr(), "%v\nrepeat it with --seed %d --matches 1\n", err, spec.Seed)
				}
			}
			return nil
		})
	}
	// No match returns an error.
	_ = players.Wait()
	totals.FrameDelayP99Milliseconds = delays.P99Milliseconds()
	return totals
}
