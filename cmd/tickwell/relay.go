package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tickwell/tickwell/internal/cli"
	"github.com/tickwell/tickwell/server"
	"github.com/tickwell/tickwell/sim"
)

func relayCommand() *cobra.Command {
	var flags cli.ServeFlags
	var tickRate, seats, teams int
	command := &cobra.Command{
		Use:   "relay",
		Short: "Host rooms for games whose rules run only on their clients",
		Long: `Host rooms that gather every player's input for each tick and send it to all.

Any game can use it. Clients meet only if they name the same game and version.`,
		Example: `  tickwell relay --tick-rate 30 --seats 4 --teams 4
  tickwell relay --addr :8080 --origin https://game.example.com`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if seats < 1 || seats > sim.MaxSeats {
				return fmt.Errorf("--seats is %d; it can be 1 to %d", seats, sim.MaxSeats)
			}
			if !command.Flags().Changed("teams") {
				teams = min(teams, seats)
			}
			if teams < 1 || teams > seats {
				return fmt.Errorf("--teams is %d; with %d seats it can be 1 to %d", teams, seats, seats)
			}
			flags.Config.Relay = &server.Relay{TickRate: tickRate, Teams: make([]int, teams)}
			for seat := range seats {
				flags.Config.Relay.Teams[seat%teams]++
			}
			return flags.Serve(command, "Relaying at")
		},
	}
	command.Flags().IntVar(&tickRate, "tick-rate", 20, "frames in a second")
	command.Flags().IntVar(&seats, "seats", 6, "seats in a room")
	command.Flags().IntVar(&teams, "teams", 2, "how many teams share the seats")
	flags.Add(command)
	return command
}
