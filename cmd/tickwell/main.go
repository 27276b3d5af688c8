// Command tickwell is the developer's tool: it starts, runs and builds games, converts
// their content, and hosts and loads relays.
package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/tickwell/tickwell/internal/cli"
	"github.com/tickwell/tickwell/internal/scaffold"
)

func main() { os.Exit(cli.Run(rootCommand())) }

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "tickwell",
		Short: "Build and run real-time multiplayer games",
		Example: `  tickwell demo
  tickwell new sumo && cd sumo && tickwell dev`,
	}
	addGroup := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title})
		for _, command := range commands {
			command.GroupID = title
			root.AddCommand(command)
		}
	}
	addGroup("Make a game:", demoCommand(), newCommand(), forGame(devCommand()), forGame(vetCommand()), forGame(buildCommand()),
		upgradeCommand())
	addGroup("Convert and publish content:", forGame(contentCommand()), tableCommand(), mapCommand(), pngCommand(), atlasCommand(),
		tdrCommand(), releaseCommand())
	addGroup("Serve rules in another language:", relayCommand(), botsCommand())
	cli.AddVersion(root, func() (string, error) { return "Tickwell " + scaffold.OwnStamp().String(), nil })
	return root
}
