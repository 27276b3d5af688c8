package main

import (
	"github.com/spf13/cobra"

	"github.com/tickwell/tickwell/internal/cli"
	"github.com/tickwell/tickwell/internal/swarm"
	"github.com/tickwell/tickwell/match"
)

func botsCommand() *cobra.Command {
	var flags cli.BotFlags
	command := &cobra.Command{
		Use:     "bots",
		Short:   "Put load on a relay and measure what the players get",
		Long:    "Connect players to a relay. Each sends four new bytes on every tick.",
		Example: `  tickwell bots --url http://127.0.0.1:8080 --players 600 --transport udp --json`,
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return flags.Play(command, match.Relay, swarm.RelayLoad)
		},
	}
	flags.Add(command)
	return command
}
