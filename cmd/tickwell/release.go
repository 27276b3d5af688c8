package main

import (
	"errors"
	"os"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/time/rate"

	"github.com/tickwell/tickwell/client/update"
	"github.com/tickwell/tickwell/content/release"
	"github.com/tickwell/tickwell/internal/cli"
)

func releaseCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "release",
		Short: "Sign content and publish it to mirrors, for hot updates",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(keygenCommand(), publishCommand(), syncCommand())
	return command
}

func keygenCommand() *cobra.Command {
	var output string
	command := &cobra.Command{
		Use:   "keygen -o KEY",
		Short: "Write a signing key to KEY, and its public key to KEY.pub",
		Long: `Write a signing key to KEY, and its public key to KEY.pub.

Make two for each game and build both public keys into it. Keep the second
somewhere else, so that losing the first strands no player.`,
		Example: `  tickwell release keygen -o studio.key`,
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if output == "" {
				return errors.New("say where to put the key with -o KEY")
			}
			if err := release.GenerateKey(output); err != nil {
				return err
			}
			command.PrintErrf("Wrote %s, which is secret, and %[1]s.pub\n", output)
			return nil
		},
	}
	command.Flags().StringVarP(&output, "output", "o", "", "the file to write")
	return command
}

func addChannelFlags(command *cobra.Command, game, channel *string) {
	command.Flags().StringVar(game, "game", update.DefaultGame, "the game that releases are signed for")
	command.Flags().StringVar(channel, "channel", update.DefaultChannel, "the channel that releases are signed for")
}

func publishCommand() *cobra.Command {
	var options release.Options
	command := &cobra.Command{
		Use:   "publish DIR --key KEY --to FOLDER...",
		Short: "Publish a folder of built content under a new version",
		Long: `Write the files of DIR to each mirror's folder, and then a signed manifest.

To copy a folder to a bucket, copy files/ first and the manifest last.
To roll back, publish the old content again.`,
		Example: "  tickwell release publish content/built --key studio.key --to cdn-a --to cdn-b",
		RunE: func(command *cobra.Command, arguments []string) error {
			if len(arguments) != 1 || options.Key == "" || len(options.Mirrors) == 0 {
				return errors.New("name one folder to publish, the key with --key KEY, and each mirror with its own --to FOLDER")
			}
			ctx, stop := cli.UntilInterrupted(command)
			defer stop()
			options.Folder = arguments[0]
			result, err := release.Publish(ctx, options)
			if err == nil {
				command.PrintErrf("Published version %d: %d files, %d new bytes\n", result.Version, result.Files, result.NewBytes)
			}
			return err
		},
	}
	flags := command.Flags()
	flags.StringVar(&options.Key, "key", "", "the private key's file")
	flags.StringArrayVar(&options.Mirrors, "to", nil, "a mirror's folder; repeat for each")
	addChannelFlags(command, &options.Game, &options.Channel)
	flags.StringArrayVar(&options.PrivateMirrors, "private-to", nil, "a folder for servers alone, which also gets the server's tables; repeat for each")
	flags.StringVar(&options.ServerFolder, "server-tables", "", "the folder of the server's tables (default: built-server, beside DIR)")
	flags.Int64Var(&options.After, "after", 0, "a version that the new one must be above")
	flags.StringVar(&options.CocosURL, "cocos-url", "", "also write Cocos's project.manifest and version.manifest, for a mirror at this URL")
	return command
}

func syncCommand() *cobra.Command {
	var options release.SyncOptions
	var keyFiles []string
	command := &cobra.Command{
		Use:   "sync --pubkey KEY.pub --from URL... -o DIR",
		Short: "Bring a folder up to the newest release, as a player's device would",
		Long: `Run the player's updater against mirrors, and write the release's files to DIR.

Files that sync did not write are left alone. It fails if no mirror has a good
manifest or the newest release is not whole; DIR then holds the last good one.
TICKWELL_RELEASE_TOKEN is sent to the mirrors as a bearer token.`,
		Example: "  tickwell release sync --pubkey studio.key.pub --from https://a.example.com --from cdn-b -o content",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) (err error) {
			if len(keyFiles) == 0 || len(options.Mirrors) == 0 || options.Folder == "" {
				return errors.New("name the key with --pubkey KEY.pub, each mirror with its own --from URL, and the folder with -o DIR")
			}
			if options.Keys, err = release.ReadPublicKeys(keyFiles); err != nil {
				return err
			}
			options.Token = os.Getenv("TICKWELL_RELEASE_TOKEN")
			return runSync(command, options)
		},
	}
	flags := command.Flags()
	flags.StringArrayVar(&keyFiles, "pubkey", nil, "a public key's file; repeat for a spare")
	flags.StringArrayVar(&options.Mirrors, "from", nil, "a mirror's URL or folder; repeat for each")
	flags.StringVarP(&options.Folder, "output", "o", "", "the folder to write")
	addChannelFlags(command, &options.Game, &options.Channel)
	flags.StringVar(&options.Tier, "tier", "", "fetch only this quality tier: high, medium or low (default: all)")
	return command
}

func runSync(command *cobra.Command, options release.SyncOptions) error {
	ctx, stop := cli.UntilInterrupted(command)
	defer stop()
	firstFaults, seldom := map[string]error{}, rate.Sometimes{Interval: time.Second}
	seldom.Do(func() {}) // A quick sync needs no progress.
	options.Progress = func(status update.Status) {
		seldom.Do(func() { command.PrintErrf("%d of %d kB\n", status.Done/1000, status.Total/1000) })
	}
	options.OnFault = func(mirror string, err error) {
		if firstFaults[mirror] == nil {
			firstFaults[mirror] = err
		}
	}
	result, err := release.Sync(ctx, options)
	for _, mirror := range options.Mirrors {
		if fault := firstFaults[mirror]; fault != nil && err == nil {
			command.PrintErrf("warning: %s: %v\n", mirror, fault)
		}
	}
	if result.Version != 0 {
		command.PrintErrf("%s is at version %d: %d files, %d written, %d removed\n", options.Folder, result.Version, result.Files, result.Written, result.Removed)
	}
	return err
}
