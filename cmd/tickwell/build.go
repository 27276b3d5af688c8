package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/tickwell/tickwell/content/release"
	"github.com/tickwell/tickwell/internal/build"
	"github.com/tickwell/tickwell/internal/cli"
)

func buildCommand() *cobra.Command {
	var target, output string
	var keyFiles []string
	var noGame bool
	var options build.Options
	command := &cobra.Command{
		Use:   "build [DIR] -o OUT",
		Short: "Build a game into a server, a site, a WeChat mini-game, or a core for another engine",
		Long: `Build the game whose main package is in DIR, or in the current folder.

The target "server" is one binary that holds the game's page and serves it.
The target "web" is a folder of static files, each also as .br and .gz.
The target "wechat" is a project for WeChat's developer tools.
The target "library" is a Unity package: the core as a C library, its header,
the C# binding and the game's types. Build it once for each --os and --arch.
The target "sdk" is the core as WebAssembly and the game's types in TypeScript.
The target "program" is any Go main package, such as a client on a Go engine.

Players get the content from that server or site. With --mirror and --pubkey
they get signed releases from mirrors instead, and the server follows those too.`,
		Example: `  tickwell build -o server
  tickwell build --os linux --arch arm64 -o server
  tickwell build --target library --os android -o Client/Packages/com.tickwell.client
  tickwell build --target sdk -o web/src/core
  tickwell build --target wechat --server https://play.example.com \
      --mirror https://cdn.example.com --pubkey main.key.pub --pubkey spare.key.pub -o minigame`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, arguments []string) (err error) {
			if output == "" {
				return errors.New("say where to put the result with -o OUT")
			}
			if options.Releases.Keys, err = release.ReadPublicKeys(keyFiles); err != nil {
				return err
			}
			options.Game, options.Progress = gameFolder(arguments), command.ErrOrStderr()
			if err := checkCoreFlags(command, target, noGame && len(arguments) > 0); err != nil {
				return err
			}
			if noGame {
				options.Game = ""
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
	flags := command.Flags()
	flags.StringVar(&target, "target", "server", "what to build: server, web, wechat, library, sdk or program")
	flags.BoolVar(&options.Quick, "quick", false, "compress lightly and skip vet, for a build to try and not to ship")
	flags.BoolVar(&noGame, "no-game", false, "build a library or sdk with only relay rooms, the loader and the updater")
	flags.StringVarP(&output, "output", "o", "", "the binary or the folder to write")
	flags.StringVar(&options.OS, "os", "", "the system: linux, darwin, windows, android or ios; the last two only for a library (default: this one)")
	flags.StringVar(&options.Arch, "arch", "", "the processor: amd64, arm64 or arm; any other that Go knows for a server (default: this one)")
	flags.StringVar(&options.Server, "server", "", "the URL of the game's server (default: the page's origin)")
	flags.StringArrayVar(&options.Releases.Mirrors, "mirror", nil, "the URL of a mirror of releases; repeat for each")
	flags.StringArrayVar(&keyFiles, "pubkey", nil, "the file of a public key that signs releases; repeat for a spare")
	addChannelFlags(command, &options.Releases.Game, &options.Releases.Channel)
	return command
}

func contentCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "content [DIR]",
		Short:   "Convert a game's workbooks, art and sound into content/built",
		Long:    "Convert the content of the game in DIR, or in the current folder, as the first step of a build does.",
		Example: `  tickwell content && go test ./...`,
		Args:    cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, arguments []string) error {
			options := build.Options{Game: gameFolder(arguments), Quick: true, Progress: command.ErrOrStderr()}
			if _, err := os.Stat(filepath.Join(options.Game, "content")); err != nil {
				return fmt.Errorf("%s has no folder named content; name the game's folder", options.Game)
			}
			ctx, stop := cli.UntilInterrupted(command)
			defer stop()
			return build.Content(ctx, options)
		},
	}
}

func gameFolder(arguments []string) string {
	if len(arguments) == 0 {
		return "."
	}
	return arguments[0]
}

func buildTarget(ctx context.Context, options build.Options, target, output string) error {
	info, err := os.Stat(output)
	isFolder, isFile := err == nil && info.IsDir(), err == nil && !info.IsDir()
	switch target {
	case "server", "program":
		if isFolder {
			return fmt.Errorf("-o %s is a folder; the target %s writes one file, so give that a name", output, target)
		}
		if target == "program" {
			return build.Program(ctx, options, output)
		}
		_, err := build.Server(ctx, options, output)
		return err
	case "web", "wechat", "sdk", "library":
		if isFile {
			return fmt.Errorf("-o %s is a file; the target %s needs a folder", output, target)
		}
		if target == "library" {
			_, err := build.Library(ctx, options, output)
			return err
		}
		if options.OS+options.Arch != "" {
			return fmt.Errorf("--os and --arch are for the target server, library or program; the target %s runs anywhere", target)
		}
		return portableTargets[target](ctx, options, output)
	default:
		return fmt.Errorf("--target %q is unknown; use server, web, wechat, library, sdk or program", target)
	}
}

var portableTargets = map[string]func(context.Context, build.Options, string) error{
	"web": build.Web, "wechat": build.WeChat, "sdk": build.SDK,
}

// checkCoreFlags refuses what would otherwise be ignored in silence.
func checkCoreFlags(command *cobra.Command, target string, noGameInFolder bool) error {
	given, isCore := command.Flags().Changed, target == "library" || target == "sdk"
	switch {
	case given("no-game") && !isCore:
		return errors.New("--no-game is for the target library or sdk; `tickwell relay` is a server with no game")
	case noGameInFolder:
		return errors.New("--no-game takes no game's folder")
	case (isCore || target == "program") && slices.ContainsFunc([]string{"server", "mirror", "pubkey", "game", "channel"}, given):
		return fmt.Errorf("the target %s holds no server, mirror, key or channel; your code gives those to its client and updater", target)
	}
	return nil
}
