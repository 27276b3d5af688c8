package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/tickwell/tickwell/internal/build"
	"github.com/tickwell/tickwell/internal/cli"
)

func buildCommand() *cobra.Command {
	var target, output string
	command := &cobra.Command{
		Use:   "build [DIR] -o OUT",
		Short: "Build a game into one server binary or a static site",
		Long: `Build the game whose main package is in DIR, or in the current folder.

The target "server" is one binary that holds the game's page and serves it.
The target "web" is a folder of static files, each also as .br and .gz.`,
		Example: "  tickwell build games/tanks -o tanks\n  tickwell build --target web -o site",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, arguments []string) error {
			if output == "" {
				return errors.New("say where to put the result with -o OUT")
			}
			options := build.Options{Game: ".", Progress: command.ErrOrStderr()}
			if len(arguments) == 1 {
				options.Game = arguments[0]
			}
			ctx, stop := cli.UntilInterrupted(command)
			defer stop()
			if err := buildTarget(ctx, options, target, output); err != nil {
				return err
			}
			command.PrintErrln("Built", output)
			return nil
		},
	}
	command.Flags().StringVar(&target, "target", "server", "what to build: server or web")
	command.Flags().StringVarP(&output, "output", "o", "", "the binary or the folder to write")
	return command
}

func buildTarget(ctx context.Context, options build.Options, target, output string) error {
	info, err := os.Stat(output)
	isFolder, isFile := err == nil && info.IsDir(), err == nil && !info.IsDir()
	switch target {
	case "server":
		if isFolder {
			return fmt.Errorf("-o %s is a folder; the target server writes one file, so give that a name", output)
		}
		_, err := build.Server(ctx, options, output)
		return err
	case "web":
		if isFile {
			return fmt.Errorf("-o %s is a file; the target web needs a folder", output)
		}
		return build.Web(ctx, options, output)
	default:
		return fmt.Errorf("--target %q is unknown; use server or web", target)
	}
}
