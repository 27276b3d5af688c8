package main

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/tickwell/tickwell/bench/internal/load"
	"github.com/tickwell/tickwell/bench/internal/workload"
)

// The Go peers, the floors and their generators are this same program, started again in one of two roles.

// generatorMemoryLimit is more than a generator allocates in a trial of ordinary length.
const generatorMemoryLimit = 1 << 30

func newServeCommand() *cobra.Command {
	var addr string
	var tickRate int
	command := &cobra.Command{Use: "serve NAME", Hidden: true, Args: cobra.ExactArgs(1)}
	command.Flags().StringVar(&addr, "addr", loopback+":8080", "where to listen")
	command.Flags().IntVar(&tickRate, "tick-rate", workload.TickRate, "frames in a second")
	command.RunE = func(_ *cobra.Command, args []string) error {
		if relay := findContestant(args[0]); relay != nil && relay.serve != nil {
			return relay.serve(addr, tickRate)
		}
		return fmt.Errorf("this program has no server named %q", args[0])
	}
	return command
}

func newBotsCommand() *cobra.Command {
	var address string
	config := load.Config{Progress: os.Stderr}
	command := &cobra.Command{Use: "bots NAME", Hidden: true, Args: cobra.ExactArgs(1)}
	flags := command.Flags()
	flags.StringVar(&address, "url", "", "the server, on "+loopback)
	flags.IntVar(&config.Players, "players", 0, "how many join")
	flags.IntVar(&config.TickRate, "tick-rate", workload.TickRate, "inputs in a second")
	flags.IntVar(&config.Seats, "seats", workload.Seats, "how many must join for a room to start")
	flags.DurationVar(&config.Warmup, "warmup", 0, "time under load before the window")
	flags.DurationVar(&config.Duration, "duration", 0, "length of the window")
	command.MarkFlagsRequiredTogether("url", "players", "duration")
	command.RunE = func(command *cobra.Command, args []string) error {
		server, err := url.Parse(address)
		if err != nil || server.Hostname() != loopback {
			return fmt.Errorf("--url: %q is not on %s", address, loopback)
		}
		config.Addr = server.Host
		if relay := findContestant(args[0]); relay != nil {
			config.Dial = relay.dial
		}
		if config.Dial == nil {
			return fmt.Errorf("this program has no generator for %q", args[0])
		}
		// A collection here would delay kcp-go's client, and show up as a gap in the server's frames.
		debug.SetGCPercent(-1)
		debug.SetMemoryLimit(generatorMemoryLimit)
		report, err := load.Run(command.Context(), config)
		if err != nil {
			return err
		}
		return json.NewEncoder(os.Stdout).Encode(report)
	}
	return command
}
