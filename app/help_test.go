package app

import (
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/tickwell/tickwell/internal/arena"
	"github.com/tickwell/tickwell/internal/clitest"
	"github.com/tickwell/tickwell/internal/version"
	"github.com/tickwell/tickwell/match"
)

func arenaCommand() *cobra.Command { return rootCommand(Config{Games: []Game{arena.Game(1)}}) }

func TestExamplesInHelpAndInTheManualParse(t *testing.T) {
	clitest.CheckExamples(t, arenaCommand())
	clitest.CheckManual(t, arenaCommand(), "../docs/*.md", "tanks", "server")
}

func TestShellsAreOfferedTheValuesOfFlags(t *testing.T) {
	clitest.CheckCompletion(t, arenaCommand, map[string]string{
		"serve --mode":       "lockstep rollback state",
		"serve --log-format": "text json",
		"bots --mode":        "lockstep rollback state",
		"sim --mode":         "lockstep rollback state relay",
		"sim --transport":    "udp ws",
	})
}

func TestVersionNamesTheToolkitAndTheRules(t *testing.T) {
	got := clitest.Output(t, arenaCommand(), "--version")
	if !strings.HasPrefix(got, "Tickwell "+version.Number+"\n") || !strings.Contains(got, arena.Rules(arena.Game(1)).Version) {
		t.Errorf("it printed %q", got)
	}
}

func TestAGameNamesItsOwnDefaultMode(t *testing.T) {
	for _, command := range []string{"serve", "sim"} {
		if help := clitest.Output(t, rootCommand(Config{Mode: match.Lockstep}), command, "--help"); !strings.Contains(help, `(default "lockstep")`) {
			t.Errorf("%s has another default:\n%s", command, help)
		}
	}
}
