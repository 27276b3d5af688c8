package main

import (
	"context"
	"fmt"
	"net"

	"github.com/spf13/cobra"

	"github.com/tickwell/tickwell/internal/build"
	"github.com/tickwell/tickwell/internal/cli"
)

const demoPackage = build.Toolkit + "/games/tanks"

func demoCommand() *cobra.Command {
	var address, data string
	command := &cobra.Command{
		Use:   "demo",
		Short: "Build and serve the tank game",
		Long: `Build the tank game as any other game is built, and run its serve command.

The page /lab has several players side by side, on a network that you can make worse.`,
		Example: `  tickwell demo
  tickwell demo --addr :8080`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			binary, err := buildDemo(command, address)
			if err != nil {
				return err
			}
			command.PrintErrln("The lab is at /lab, beside the game.")
			arguments := []string{"serve", "--addr", address}
			if command.Flags().Changed("data") {
				arguments = append(arguments, "--data", data)
			}
			return build.HandOver(binary, arguments...)
		},
	}
	command.Flags().StringVar(&address, "addr", "127.0.0.1:8080", "the host and port to listen on")
	command.Flags().StringVar(&data, "data", "", "the folder for the server's files")
	return command
}

func buildDemo(command *cobra.Command, address string) (binary string, err error) {
	ctx, stop := cli.UntilInterrupted(command)
	defer stop()
	if err := checkAddress(ctx, address); err != nil {
		return "", err
	}
	game, err := build.FindSource(ctx, demoPackage)
	if err != nil {
		return "", err
	}
	return build.Server(ctx, build.Options{Game: game, Quick: true, Lab: true, Progress: command.ErrOrStderr()}, "")
}

// checkAddress spares the user a whole build that ends at a busy port.
func checkAddress(ctx context.Context, address string) error {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return fmt.Errorf("%w; choose another host:port with --addr", err)
	}
	return listener.Close()
}
