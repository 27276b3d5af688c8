package main

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tickwell/tickwell/content/table"
	"github.com/tickwell/tickwell/internal/cli"
)

func tableCommand() *cobra.Command {
	var options table.Options
	var output table.Output
	command := &cobra.Command{
		Use:   "table IN... -o DIR",
		Short: "Convert the tables in .xlsx and CSV files to JSON",
		Long: `Convert the tables in .xlsx and CSV files, or in folders of them, to DIR/<table>.json.

Each sheet has rows of names and types, Luban's ## rows, or headings like speed#float.
All errors are reported at once, and a run with errors changes nothing.`,
		Example: `  tickwell table design -o out
  tickwell table design -o web/data --group client --ts web/tables.ts`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, inputs []string) error {
			ctx, stop := cli.UntilInterrupted(command)
			defer stop()
			options.Inputs, options.Outputs = inputs, []table.Output{output}
			result, err := table.Convert(ctx, options)
			for _, warning := range result.Warnings {
				command.PrintErrln("warning:", warning)
			}
			if err != nil {
				return err
			}
			reportTables(command, result, output)
			return nil
		},
	}
	flags := command.Flags()
	flags.StringVarP(&output.Dir, "output", "o", "", "the folder to write to")
	flags.StringVar((*string)(&output.Group), "group", string(table.All), "whose columns to write: all, client or server")
	flags.BoolVar(&output.Keyed, "keyed", false, "write an object by key in place of an array")
	flags.StringVar(&output.GoFile, "go", "", "also write a typed Go loader to this `file`")
	flags.StringVar(&output.TypeScriptFile, "ts", "", "also write a typed TypeScript loader to this `file`")
	flags.StringVar(&options.Zone, "zone", "UTC", "the time zone of dates that name none, such as Asia/Shanghai or +08:00")
	flags.StringVar(&options.CacheDir, "cache", tableCacheDir(), `the folder that remembers unchanged inputs, or "" for none`)
	cobra.CheckErr(command.MarkFlagRequired("output"))
	return command
}

func tableCacheDir() string {
	folder, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(folder, "tickwell", "tables")
}

func reportTables(command *cobra.Command, result table.Result, output table.Output) {
	for _, path := range result.Removed {
		command.PrintErrln("removed", path)
	}
	var private []string
	for _, converted := range result.Tables {
		if converted.Private {
			private = append(private, converted.Name)
		}
	}
	command.PrintErrf("Tables: %d. Files converted: %d, unchanged: %d.\n", len(result.Tables), result.Converted, result.Skipped)
	if len(private) > 0 && output.Group == table.All {
		command.PrintErrf("%s holds server-only data, in %s. Give players the output of --group client.\n",
			output.Dir, strings.Join(private, ", "))
	}
}
