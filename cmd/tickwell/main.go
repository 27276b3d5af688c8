// Command tickwell is the developer's tool: it builds games, runs the demo, and
// hosts and loads relays.
package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/tickwell/tickwell/internal/cli"
)

func main() {
	root := &cobra.Command{Use: "tickwell", Short: "Build and run real-time multiplayer games"}
	root.AddCommand(newCommand(), upgradeCommand(), demoCommand(), forGame(buildCommand()), forGame(vetCommand()), releaseCommand(), relayCommand(), botsCommand())
	root.AddCommand(forGame(contentCommand()), tableCommand(), atlasCommand(), mapCommand(), pngCommand(), tdrCommand())
	os.Exit(cli.Run(root))
}
