// Command server compares what Tickwell and other servers spend on one relay workload. It needs Linux and two
// cores, and Node 22 or newer for Colyseus. In bench/:
//
//	go run ./server
//	go run ./server --only tickwell-ws,floor-ws --parts cpu --players 3000 --repeats 1
//	go run ./server --parts tanks
//	go run ./server sizes
//
// The workload is rooms of six at 20 Hz, where each player has its own socket and sends a changing 4-byte
// input every 50 ms at a random phase. A trial starts a new server pinned to one core and a load generator
// pinned to another, both on 127.0.0.1. The generator joins everyone, warms up and marks a window; at each
// mark this command reads both processes' CPU clocks, and at the second the server's RSS. The parts are:
//
//   - cpu: the server's user and system time for each frame delivered to a player. Servers take turns, so
//     that they share the machine's noise, and each figure is the median of the repeats.
//   - held: the most players who get 99.5% of their frames (Colyseus 97%, since its timer runs slow at any
//     load) with a p99 gap under 100 ms and nobody dropped, found by bisection in steps of 300. When the
//     generator gave out first the figure is only a lower bound, and is marked so.
//   - memory: growth over the idle server, per player, at the lightest load. It counts RSS without the pages
//     of the program's file. Tickwell records its matches, so it also runs the heaviest load for three minutes.
//   - tanks: the CPU figure for recorded tank fights with the rules running on the server, at as many
//     delivered frames a second as the heaviest relay load. The floors take turns with them, at the same tick
//     rate and with as many players.
//
// The sizes command measures Tickwell alone; its help gives the method.
//
// On loopback a sender also pays for the receiver's side of the kernel, for every server alike. kcp-go's
// client is the one generator here that sleeps on its sockets, so its server also pays for some wake-ups; and
// it does as much work as that server, so the two tend to run out of CPU together.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
)

func main() {
	log.SetFlags(0)
	if err := newCommand().Execute(); err != nil {
		log.Fatal(err)
	}
}

func newCommand() *cobra.Command {
	var chosen options
	command := &cobra.Command{
		Use:               "server",
		Short:             "Compare Tickwell's server with its peers and with the kernel's floor",
		Args:              cobra.NoArgs,
		SilenceUsage:      true,
		SilenceErrors:     true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
		RunE: func(command *cobra.Command, _ []string) error {
			if err := chosen.validate(); err != nil {
				return err
			}
			return withTools(command.Context(), append(chosen.relays(), chosen.tankGames()...), chosen.run)
		},
	}
	chosen.register(command)
	command.AddCommand(newSizesCommand(), newServeCommand(), newBotsCommand())
	return command
}

// withTools runs a benchmark of some servers until it ends or is interrupted.
func withTools(ctx context.Context, servers []*contestant, run func(context.Context, *tools, machine) error) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	dir, err := os.MkdirTemp("", "tickwell-bench-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()

	tools, err := prepare(ctx, dir, servers)
	if err != nil {
		return err
	}
	machine, err := describeMachine(ctx, tools)
	if err != nil {
		return err
	}
	if err = run(ctx, tools, machine); ctx.Err() != nil {
		return fmt.Errorf("stopped: %w", context.Cause(ctx))
	}
	return err
}

func (o *options) run(ctx context.Context, tools *tools, machine machine) error {
	results, err := newSchedule(*o, tools.runTrial).run(ctx)
	if err != nil {
		return err
	}
	results.Machine = machine
	if o.json {
		encoder := json.NewEncoder(os.Stdout)
		encoder.SetIndent("", "  ")
		return encoder.Encode(results)
	}
	return printResults(os.Stdout, results)
}
