package cli

import (
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// CompleteFolder has a shell offer folders for a command's one argument.
func CompleteFolder(_ *cobra.Command, given []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if len(given) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return nil, cobra.ShellCompDirectiveFilterDirs
}

// listedChoices finds the list in help such as "the format: text or json (default: text)".
var listedChoices = regexp.MustCompile(`(?:^|: )((?:\w+, )*\w+ or \w+)(?:$|;| \()`)

// completeChoices has a shell offer the values that a flag's help lists, so the two cannot differ.
func completeChoices(command *cobra.Command) {
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		if found := listedChoices.FindStringSubmatch(flag.Usage); found != nil {
			choices := strings.Split(strings.Replace(found[1], " or ", ", ", 1), ", ")
			// It fails only for a flag that has its own completion, which then stays.
			_ = command.RegisterFlagCompletionFunc(flag.Name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
		}
	})
	for _, child := range command.Commands() {
		completeChoices(child)
	}
}
