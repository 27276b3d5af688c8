// Package clitest checks the help and the completion of a command line.
package clitest

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tickwell/tickwell/internal/cli"
)

// Output runs a command line that must succeed, and returns its standard output.
func Output(t *testing.T, root *cobra.Command, arguments ...string) string {
	t.Helper()
	var output strings.Builder
	root.SetOut(&output)
	root.SetErr(t.Output())
	root.SetArgs(arguments)
	if cli.Run(root) != 0 {
		t.Fatalf("%s %q failed", root.Name(), arguments)
	}
	return output.String()
}

// CheckCompletion checks what a shell is offered after each of some command lines.
func CheckCompletion(t *testing.T, newRoot func() *cobra.Command, offers map[string]string) {
	t.Helper()
	for line, want := range offers {
		arguments := slices.Concat([]string{cobra.ShellCompNoDescRequestCmd}, strings.Fields(line), []string{""})
		choices, _, _ := strings.Cut(Output(t, newRoot(), arguments...), ":")
		if got := strings.Join(strings.Fields(choices), " "); got != want {
			t.Errorf("after %q a shell is offered %q, want %q", line, got, want)
		}
	}
}

// CheckExamples checks that each command has an example, and that every example parses.
func CheckExamples(t *testing.T, command *cobra.Command) {
	t.Helper()
	if !command.HasSubCommands() && !strings.Contains(command.Example, command.CommandPath()) {
		t.Errorf("%s has no example", command.CommandPath())
	}
	checkScript(t, command.Root(), command.Example)
	for _, child := range command.Commands() {
		CheckExamples(t, child)
	}
}

var shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")

// CheckManual checks the calls of root, under any of some names, in the pages that match a pattern.
func CheckManual(t *testing.T, root *cobra.Command, pattern string, names ...string) {
	t.Helper()
	pages, _ := filepath.Glob(pattern)
	if len(pages) == 0 {
		t.Fatalf("no page matches %s", pattern)
	}
	for _, page := range pages {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, block := range shellBlock.FindAllStringSubmatch(string(text), -1) {
			for _, root.Use = range names {
				checkScript(t, root, block[1])
			}
		}
	}
}

var endOfCommand = regexp.MustCompile(`&&|\n|\s[|<>#].*`)

// checkScript checks the commands, flags and arguments of each call of root in a shell script.
func checkScript(t *testing.T, root *cobra.Command, script string) {
	t.Helper()
	for _, line := range endOfCommand.Split(strings.ReplaceAll(script, "\\\n", " "), -1) {
		words := strings.Fields(line)
		if len(words) == 0 || strings.TrimPrefix(words[0], "./") != root.Name() {
			continue
		}
		command, rest, err := root.Find(words[1:])
		if err == nil {
			// The values are not set, since they may name files.
			command.Flags().AddFlagSet(command.InheritedFlags())
			err = command.Flags().ParseAll(rest, func(*pflag.Flag, string) error { return nil })
		}
		if err == nil {
			err = command.ValidateArgs(command.Flags().Args())
		}
		if err != nil {
			t.Errorf("`%s`: %v", strings.TrimSpace(line), err)
		}
	}
}
