package app

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/tickwell/tickwell/internal/cli"
	"github.com/tickwell/tickwell/server"
)

func serveCommand(config Config) *cobra.Command {
	content := &liveContent{config: config}
	flags := cli.ServeFlags{
		Config:  server.Config{Players: config.Players, Results: server.Results{Hook: config.OnResult}},
		Prepare: content.prepare, Alongside: content.follow,
	}
	command := &cobra.Command{
		Use:   "serve",
		Short: "Host matches, and the game's page",
		Long:  "Host matches, and the game's page if `tickwell build` made this binary.",
		Example: `  GAME serve
  GAME serve --addr :8080 --mode state
  GAME serve --domain play.example.com --data /var/lib/tickwell`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if site.files == nil {
				return flags.Serve(command, "Serving with no page, which `tickwell build` adds, at")
			}
			return flags.Serve(command, "Play at")
		},
	}
	content.flags.add(command.Flags())
	command.Flags().StringVar((*string)(&flags.Config.Mode), "mode", string(cmp.Or(config.Mode, server.DefaultMode)),
		"the mode for clients that do not name one: lockstep, rollback or state")
	flags.Add(command)
	return command
}
