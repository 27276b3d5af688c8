package app

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tickwell/tickwell/internal/cli"
	"github.com/tickwell/tickwell/internal/swarm"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/server"
)

func botsCommand(config Config) *cobra.Command {
	var flags cli.BotFlags
	var mode match.Mode
	var recorded bool
	command := &cobra.Command{
		Use:     "bots",
		Short:   "Connect the game's bots to a server, as players or as load",
		Example: `  GAME bots --url http://127.0.0.1:8080 --players 60 --transport udp --duration 10s`,
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if err := cmp.Or(mode, server.DefaultMode).CheckOnline(); err != nil {
				return fmt.Errorf("--mode: %w", err)
			}
			games, err := config.compile()
			if err != nil {
				return err
			}
			if !recorded {
				return flags.Play(command, mode, swarm.Thinking(games[0]))
			}
			join, err := swarm.Recorded(games[0])
			if err != nil {
				return err
			}
			return flags.Play(command, cmp.Or(mode, match.Lockstep), join)
		},
	}
	flags.Add(command)
	command.Flags().StringVar((*string)(&mode), "mode", "", "lockstep, rollback or state (default: the server's)")
	command.Flags().BoolVar(&recorded, "recorded", false, "play back recorded fights and run no rules, to make more load from one core")
	return command
}
