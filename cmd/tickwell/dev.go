package main

import (
	"net"

	"github.com/spf13/cobra"

	"github.com/tickwell/tickwell/internal/cli"
	"github.com/tickwell/tickwell/internal/dev"
	"github.com/tickwell/tickwell/server"
)

func devCommand() *cobra.Command {
	var options dev.Options
	var lan bool
	command := &cobra.Command{
		Use:   "dev [DIR]",
		Short: "Serve a game, and rebuild and reload it after each edit",
		Long: `Serve the game in DIR, or in the current folder. When its code, workbooks or art
change, build it again and reload the pages that are open. Errors show in the page.

The page /lab has several players side by side, a network to make worse, and the
world's fields as they change.

TICKWELL_* variables reach the game's server, as they do its serve command.`,
		Example: `  tickwell dev
  tickwell dev games/tanks --lan`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, arguments []string) error {
			options.Game, options.Output = gameFolder(arguments), command.OutOrStdout()
			if host, port, err := net.SplitHostPort(options.Addr); lan && err == nil && (host == "localhost" || net.ParseIP(host).IsLoopback()) {
				options.Addr = ":" + port
			}
			ctx, stop := cli.UntilInterrupted(command)
			defer stop()
			return dev.Run(ctx, options)
		},
	}
	flags := command.Flags()
	flags.StringVar(&options.Addr, "addr", server.DefaultAddr, "the host and port to listen on")
	flags.BoolVar(&lan, "lan", false, "let the local network in, and print a URL and a QR code for phones")
	flags.StringSliceVar(&options.Hosts, "allow-host", nil, "a `name` to answer to, besides localhost and this machine's addresses")
	return command
}
