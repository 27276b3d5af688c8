// Package cli is the command-line code that the tickwell tool and every game's
// binary share.
package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
)

// Run executes a root command and returns the exit code. An error is one line on
// standard error.
func Run(root *cobra.Command) int {
	root.SilenceErrors, root.SilenceUsage = true, true
	completeChoices(root)
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, command.CommandPath())
	})
	if err := root.Execute(); err != nil {
		message := err.Error()
		if strings.HasPrefix(message, "unknown command") {
			message = strings.Join(strings.Fields(message), " ")
		}
		fmt.Fprintf(root.ErrOrStderr(), "%s: %s\n", root.Name(), message)
		return 1
	}
	return 0
}

// UntilInterrupted returns a context that Ctrl-C or SIGTERM ends.
func UntilInterrupted(command *cobra.Command) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
}

// Print writes a report to standard output, as one line of JSON or as text.
func Print(command *cobra.Command, report fmt.Stringer, asJSON bool) error {
	if asJSON {
		return json.NewEncoder(command.OutOrStdout()).Encode(report)
	}
	_, err := fmt.Fprintln(command.OutOrStdout(), report)
	return err
}
