package cli

import (
	"fmt"

	"github.com/spf13/cobra"
)

// AddVersion gives a root command --version. Cobra's own would need the text at every start.
func AddVersion(root *cobra.Command, describe func() (string, error)) {
	asked := root.Flags().Bool("version", false, "print the version")
	root.RunE = func(command *cobra.Command, _ []string) error {
		if !*asked {
			return command.Help()
		}
		text, err := describe()
		fmt.Fprintln(command.OutOrStdout(), text)
		return err
	}
}
