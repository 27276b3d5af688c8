package app

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/tickwell/tickwell/internal/cli"
	"github.com/tickwell/tickwell/internal/files"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/replay"
	"github.com/tickwell/tickwell/sim"
)

func replayCommand(config Config) *cobra.Command {
	var asJSON bool
	info := &cobra.Command{
		Use:     "info FILE",
		Short:   "Describe a replay, whatever rules recorded it",
		Example: `  GAME replay info match.replay --json`,
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			recorded, err := readReplay(args[0])
			if err != nil {
				return err
			}
			return cli.Print(command, describeReplay(recorded), asJSON)
		},
	}
	info.Flags().BoolVar(&asJSON, "json", false, "print it as one JSON object")
	verify := &cobra.Command{
		Use:   "verify FILE",
		Short: "Run a replay again and compare the checksum of every tick",
		Long: `Run a replay again and compare the checksum of every tick.

A file that is cut short or damaged is checked up to that point. The exit code is 0
only for a whole replay whose checksums all match.`,
		Example: `  GAME replay verify match.replay`,
		Args:    cobra.ExactArgs(1),
		RunE:    func(command *cobra.Command, args []string) error { return verifyReplay(command, config, args[0]) },
	}
	command := &cobra.Command{Use: "replay", Short: "Describe and verify recorded matches", Args: cobra.NoArgs}
	command.RunE = func(command *cobra.Command, _ []string) error { return command.Help() }
	command.AddCommand(info, verify)
	return command
}

// maxReplayMiB is half a day of a room of 100 at 60 ticks a second.
const maxReplayMiB = 1024

func readReplay(path string) (*replay.Replay, error) {
	file, err := files.Read(path, maxReplayMiB)
	if err != nil {
		return nil, err
	}
	recorded, err := replay.Parse(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return recorded, nil
}

func verifyReplay(command *cobra.Command, config Config, path string) error {
	recorded, err := readReplay(path)
	if err != nil {
		return err
	}
	games, err := config.compile()
	if err != nil {
		return err
	}
	named := slices.IndexFunc(games, func(rules *sim.Rules) bool { return rules.Name == recorded.Header.Name })
	state, err := recorded.Verify(games[max(named, 0)])
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", path, err)
	case recorded.Summary == nil:
		return fmt.Errorf("%s is cut short or damaged after tick %d; every checksum up to there matches", path, state.Tick())
	}
	_, err = fmt.Fprintf(command.OutOrStdout(), "%s: all %d ticks match, ending with checksum %08x\n", path, state.Tick(), uint32(state.Checksum()))
	return err
}

type replayInfo struct {
	Format int `json:"format"`
	match.Header
	Ticks    sim.Tick       `json:"ticks"`
	Commands int            `json:"commands"`
	Whole    bool           `json:"whole"`
	Summary  *match.Summary `json:"summary,omitempty"`
}

func describeReplay(recorded *replay.Replay) replayInfo {
	info := replayInfo{Format: replay.FormatVersion, Header: recorded.Header, Whole: recorded.Summary != nil, Summary: recorded.Summary}
	for frame := range recorded.Frames() {
		info.Ticks, info.Commands = frame.Tick, info.Commands+len(frame.Commands)
	}
	return info
}

// String quotes what players wrote, so that it cannot steer a terminal.
func (r replayInfo) String() string {
	var text strings.Builder
	length := time.Duration(r.Ticks) * time.Second / time.Duration(r.TickRate)
	fmt.Fprintf(&text, "match %s of %s\n", r.ID, r.Game)
	fmt.Fprintf(&text, "%s, seed %d, %d ticks at %d Hz (%s), %d commands\n", r.Mode, r.Seed, r.Ticks, r.TickRate, length.Round(time.Second), r.Commands)
	for seat, player := range r.Players {
		if player.Name == "" {
			fmt.Fprintf(&text, "seat %d, team %d: nobody at the start\n", seat, player.Team)
		} else {
			fmt.Fprintf(&text, "seat %d, team %d: %q\n", seat, player.Team, player.Name)
		}
	}
	if r.Summary == nil {
		fmt.Fprintf(&text, "the file is cut short or damaged after tick %d", r.Ticks)
		return text.String()
	}
	for _, player := range r.Summary.Joined {
		fmt.Fprintf(&text, "joined later, team %d: %q\n", player.Team, player.Name)
	}
	for _, desync := range r.Summary.Desyncs {
		fmt.Fprintln(&text, desync)
	}
	text.WriteString(r.Summary.String())
	return text.String()
}
