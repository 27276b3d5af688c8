package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
)

const sizesHelp = `Measure Tickwell's relay at other sizes than the workload's. Unless a part says otherwise, the server has one
core and its generator the other.

  rooms   300 players in rooms of 2, 6 and 100, at 20 and 60 Hz, over each transport
  memory  the server's own memory, just after 600 and 3,000 players have joined, and the slope between the two
  loops   one loop and two, with the server and its generator both free to use both cores
  idle    a server with no rooms, and one whose 500 rooms nobody is connected to
  burst   5,000 players who sign in, queue and connect all at once, beside 60 who are already playing
  http    the server's CPU for each kind of call, on connections that are kept open`

type sizesPart struct {
	name    string
	measure func(*tools, context.Context) (table, error)
}

var sizesParts = []sizesPart{
	{"rooms", (*tools).measureRooms}, {"memory", (*tools).measureMemory}, {"loops", (*tools).measureLoops},
	{"idle", (*tools).measureIdle}, {"burst", (*tools).measureBurst}, {"http", (*tools).measureCalls},
}

func newSizesCommand() *cobra.Command {
	var names, chosen []string
	for _, part := range sizesParts {
		names = append(names, part.name)
	}
	command := &cobra.Command{Use: "sizes", Short: "Measure Tickwell's server at small and large sizes", Long: sizesHelp, Args: cobra.NoArgs}
	command.Flags().StringSliceVar(&chosen, "parts", names, "what to measure")
	command.RunE = func(command *cobra.Command, _ []string) error {
		if err := checkChoices("--parts", chosen, names); err != nil {
			return err
		}
		return withTools(command.Context(), []*contestant{tickwellWS}, func(ctx context.Context, ready *tools, machine machine) error {
			fmt.Print(machine)
			for _, part := range filter(sizesParts, func(part sizesPart) bool { return slices.Contains(chosen, part.name) }) {
				measured, err := part.measure(ready, ctx)
				if err == nil {
					err = printTables(os.Stdout, "", measured)
				}
				if err != nil {
					return fmt.Errorf("%s: %w", part.name, err)
				}
			}
			return nil
		})
	}
	return command
}

// briefly is a plan for a figure that has to settle less than it has to be one of many.
func briefly(server *contestant, players int) plan {
	return plan{server: server, players: players, warmup: 300 * time.Millisecond, window: 700 * time.Millisecond}
}

// cost is a trial's figure as a cell. So short a window cannot tell a rate to the half percent that Held asks for.
func (t trial) cost(tickRate int) string {
	const enoughFrames = 0.95
	switch {
	case t.Failure != "":
		return "failed: " + t.Failure
	case t.Report.Dropped > 0 || t.Report.FramesPerSecond < enoughFrames*float64(tickRate):
		return fmt.Sprintf("%.1f (%.0f Hz, %d dropped)", t.MicrosPerFrame, t.Report.FramesPerSecond, t.Report.Dropped)
	}
	return fmt.Sprintf("%.1f", t.MicrosPerFrame)
}

func (t *tools) measureRooms(ctx context.Context) (table, error) {
	const players = 300
	made := table{
		title:    "CPU per delivered frame, µs. Aim: level, but for a large room's larger frames",
		headings: "server\t2 seats\t6 seats\t100 seats",
	}
	for _, transport := range []*contestant{tickwellWS, tickwellWSS, tickwellJSON, tickwellUDP, tickwellWT} {
		for _, rate := range []int{20, 60} {
			server := transport.at(rate)
			cells := []string{server.name}
			for _, server.seats = range []int{2, 6, 100} {
				result, err := t.runTrial(ctx, briefly(server, players))
				if err != nil {
					return made, err
				}
				cells = append(cells, result.cost(rate))
			}
			made.addRow("%s", strings.Join(cells, "\t"))
		}
	}
	return made, nil
}

func (t *tools) measureMemory(ctx context.Context) (table, error) {
	const few, many = 600, 3000
	// By then each room has filled its buffers once, while the garbage of the joins has not been given back.
	const filling = 4 * time.Second
	made := table{
		title:    fmt.Sprintf("Memory without the program's file. Aim: under %g kB a player", maxKBPerPlayer),
		headings: fmt.Sprintf("server\tidle, MB\t%d players\t%d players\tslope, kB a player", few, many),
	}
	for _, server := range []*contestant{tickwellWS, tickwellUDP} {
		var results []trial
		for _, players := range []int{few, many} {
			result, err := t.mustRun(ctx, plan{server: server, players: players, warmup: filling, window: time.Second / 2})
			if err != nil {
				return made, err
			}
			results = append(results, result)
		}
		small, large := results[0].closed.serverResident, results[1].closed.serverResident
		made.addRow("%s\t%.1f\t%.1f\t%.1f\t%.1f", server.name, megabytes(results[0].idle.serverResident),
			megabytes(small), megabytes(large), float64(large-small)/bytesPerKB/(many-few))
	}
	return made, nil
}

func (t *tools) measureLoops(ctx context.Context) (table, error) {
	const players = 1800
	made := table{
		title: fmt.Sprintf("%d players. The generator needs one of the two cores, so this shows what a second loop costs, not what it adds",
			players),
		headings: "server\tloops\tµs a frame\tp99 gap, ms\tcores used by the server\tby the generator",
	}
	for _, server := range []contestant{*tickwellWS, *tickwellUDP} {
		for _, server.loops = range []int{1, 2} {
			result, err := t.mustRun(ctx, plan{server: &server, players: players, warmup: time.Second / 2, window: time.Second})
			if err != nil {
				return made, err
			}
			made.addRow("%s\t%d\t%.1f\t%.0f\t%.2f\t%.2f", server.name, server.loops, result.MicrosPerFrame,
				result.Report.GapP99Milliseconds, result.ServerCoreShare, result.GeneratorCoreShare)
		}
	}
	return made, nil
}

// mustRun is runTrial for a part that has no use for a failure.
func (t *tools) mustRun(ctx context.Context, plan plan) (trial, error) {
	result, err := t.runTrial(ctx, plan)
	if err == nil && result.Failure != "" {
		err = fmt.Errorf("%v", result)
	}
	return result, err
}

func megabytes(bytes int64) float64 { return float64(bytes) / bytesPerKB / bytesPerKB }
