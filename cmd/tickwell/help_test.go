package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/tickwell/tickwell/internal/clitest"
)

func TestExamplesInHelpAndInTheManualParse(t *testing.T) {
	clitest.CheckExamples(t, rootCommand())
	root := rootCommand()
	root.InitDefaultCompletionCmd()
	clitest.CheckManual(t, root, "../../docs/*.md", "tickwell")
	clitest.CheckManual(t, root, "../../README.md", "tickwell")
}

func TestTheManualListsEveryCommand(t *testing.T) {
	page, err := os.ReadFile("../../docs/commands.md")
	must(t, err)
	for _, command := range rootCommand().Commands() {
		if !strings.Contains(string(page), "`"+command.Name()) {
			t.Errorf("docs/commands.md lacks %s", command.Name())
		}
	}
}

func TestShellsAreOfferedTheValuesOfFlags(t *testing.T) {
	clitest.CheckCompletion(t, rootCommand, map[string]string{
		"build --target":      "server web wechat library sdk program",
		"build --os":          "linux darwin windows android ios",
		"build --arch":        "amd64 arm64 arm",
		"bots --transport":    "ws udp wt",
		"relay --log-level":   "debug info warn error",
		"table --group":       "all client server",
		"release sync --tier": "high medium low",
		"build --output":      "",
	})
}

func TestVersionNamesTheReleaseAndTheSource(t *testing.T) {
	got := clitest.Output(t, rootCommand(), "--version")
	if !regexp.MustCompile(`^Tickwell \d+\.\d+\.\d+ \(source [0-9a-f]{12}\)\n$`).MatchString(got) {
		t.Errorf("it printed %q", got)
	}
}
