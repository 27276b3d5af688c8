package main

import (
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tickwell/tickwell/internal/cli"
	"github.com/tickwell/tickwell/internal/scaffold"
)

func newCommand() *cobra.Command {
	var module string
	command := &cobra.Command{
		Use:   "new DIR",
		Short: "Start a game",
		Long: `Write a small working game into a new or empty folder, as a Go module of its own:
rules, a view, a bot, a workbook and a test.

The game gets a copy of Tickwell in ` + scaffold.CopyFolder + `, so that it builds wherever there is Go.`,
		Example: `  tickwell new sumo
  tickwell new . --module example.com/studio/sumo`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: cli.CompleteFolder,
		RunE: func(command *cobra.Command, arguments []string) error {
			folder := filepath.Clean(arguments[0])
			game, err := scaffold.New(folder, module)
			if err != nil {
				return err
			}
			command.PrintErrf("Made the module %s in %s.\n", game.Module, folder)
			if game.Workspace != "" {
				command.PrintErrf("It has its own go.work. To make it part of %s, delete that and run `go work use`.\n", game.Workspace)
			}
			command.PrintErrf("The tutorial is %s. To play:\n\n", filepath.Join(folder, scaffold.CopyFolder, "docs", "tutorial.md"))
			if folder != "." {
				command.PrintErrf("  cd %s\n", shellWord(folder))
			}
			command.PrintErrln("  tickwell dev")
			return nil
		},
	}
	command.Flags().StringVar(&module, "module", "", "the Go module's path (default: example.com/ and the folder's name)")
	return command
}

var plainWord = regexp.MustCompile(`^[\pL\pN_./:-]+$`)

func shellWord(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
