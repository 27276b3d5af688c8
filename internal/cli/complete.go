package cli

import "github.com/spf13/cobra"

// CompleteFolder has a shell offer folders for a command's one argument.
func CompleteFolder(_ *cobra.Command, given []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if len(given) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return nil, cobra.ShellCompDirectiveFilterDirs
}
