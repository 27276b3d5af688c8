package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tickwell/tickwell/bench/internal/workload"
)

const (
	partCPU    = "cpu"
	partHeld   = "held"
	partMemory = "memory"
	partTanks  = "tanks"
)

var allParts = []string{partCPU, partHeld, partMemory, partTanks}

type options struct {
	only       []string
	parts      []string
	players    []int
	maxPlayers int
	repeats    int
	warmup     time.Duration
	window     time.Duration
	soak       time.Duration
	json       bool
}

func (o *options) register(command *cobra.Command) {
	flags := command.Flags()
	flags.StringSliceVar(&o.only, "only", relayNames(), "servers to run")
	flags.StringSliceVar(&o.parts, "parts", allParts, "what to measure")
	flags.IntSliceVar(&o.players, "players", []int{peerTargetLoad, floorTargetLoad}, "loads, in whole rooms of 6")
	flags.IntVar(&o.maxPlayers, "max-players", 9000, "where the search for players held ends")
	flags.IntVar(&o.repeats, "repeats", 3, "trials behind each CPU figure")
	flags.DurationVar(&o.warmup, "warmup", time.Second, "least time under load before the window")
	flags.DurationVar(&o.window, "window", 2*time.Second, "time measured in each trial")
	flags.DurationVar(&o.soak, "soak", soakTarget, "length of Tickwell's long memory runs; 0 skips them")
	flags.BoolVar(&o.json, "json", false, "print the results, and every trial, as JSON")
}

func (o *options) validate() error {
	if err := checkChoices("--only", o.only, relayNames()); err != nil {
		return err
	}
	if err := checkChoices("--parts", o.parts, allParts); err != nil {
		return err
	}
	for _, players := range o.players {
		if players <= 0 || players%workload.Seats != 0 {
			return fmt.Errorf("--players: %d does not fill whole rooms of %d", players, workload.Seats)
		}
	}
	switch {
	case o.maxPlayers < ladderStep:
		return fmt.Errorf("--max-players must be at least %d", ladderStep)
	case o.repeats < 1:
		return errors.New("--repeats must be at least 1")
	case o.warmup < 0:
		return errors.New("--warmup must not be negative")
	case o.window < workload.Tick:
		return fmt.Errorf("--window must be at least one tick, %v", workload.Tick)
	case o.soak != 0 && o.soak < o.window:
		return errors.New("--soak must be 0, or at least as long as --window")
	case slices.Equal(o.parts, []string{partTanks}) && len(o.tankGames()) == 0:
		return fmt.Errorf("--parts tanks needs %s, %s or %s in --only", tickwellWS.name, tickwellWSS.name, tickwellUDP.name)
	}
	return nil
}

func checkChoices(flag string, given, known []string) error {
	choices := strings.Join(known, ", ")
	if len(given) == 0 {
		return fmt.Errorf("%s needs at least one of %s", flag, choices)
	}
	for _, name := range given {
		if !slices.Contains(known, name) {
			return fmt.Errorf("%s: %q is not one of %s", flag, name, choices)
		}
	}
	return nil
}

func (o *options) wants(part string) bool {
	return slices.Contains(o.parts, part)
}

func (o *options) lightestLoad() int { return slices.Min(o.players) }
func (o *options) heaviestLoad() int { return slices.Max(o.players) }

// relays returns the chosen relays that have something to do.
func (o *options) relays() []*contestant {
	if slices.Equal(o.parts, []string{partTanks}) {
		return nil
	}
	return filter(allRelays, func(relay *contestant) bool { return slices.Contains(o.only, relay.name) })
}

func (o *options) tankGames() []*contestant {
	var games []*contestant
	for _, relay := range allRelays {
		if relay.tanks != nil && slices.Contains(o.only, relay.name) && o.wants(partTanks) {
			games = append(games, relay.tanks)
		}
	}
	return games
}
