package main

import (
	"github.com/spf13/cobra"

	"github.com/tickwell/tickwell/internal/cli"
	"github.com/tickwell/tickwell/internal/scaffold"
)

func upgradeCommand() *cobra.Command {
	var force bool
	command := &cobra.Command{
		Use:   "upgrade [DIR]",
		Short: "Move a game to this tool's version of Tickwell",
		Long: `Replace ` + scaffold.CopyFolder + ` in the game in DIR, or in the current folder, with the
source that this tool carries, and raise the versions in go.mod to match. The game's
own code is not touched.`,
		Example:           "  tickwell upgrade && go test ./...",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cli.CompleteFolder,
		RunE: func(command *cobra.Command, arguments []string) error {
			was, err := scaffold.Upgrade(gameFolder(arguments), force)
			if err != nil {
				return err
			}
			command.PrintErrf("The game has Tickwell %s.\n", scaffold.OwnStamp())
			if was != scaffold.OwnStamp() && was.Number != "" {
				command.PrintErrf("It had %s. Its rules' hash may change, so ship its server and clients together.\n", was)
			}
			return nil
		},
	}
	command.Flags().BoolVar(&force, "force", false, "replace a copy that is edited, newer or missing")
	return command
}

// forGame marks a command whose argument is a game's folder, and which must be of
// that game's version.
func forGame(command *cobra.Command) *cobra.Command {
	command.ValidArgsFunction = cli.CompleteFolder
	command.PreRunE = func(command *cobra.Command, arguments []string) error {
		return scaffold.CheckTool(command.Context(), gameFolder(arguments))
	}
	return command
}
