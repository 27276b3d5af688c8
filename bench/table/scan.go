package main

import (
	"github.com/spf13/cobra"
	"github.com/xuri/excelize/v2"
)

// scanCommand is the floor: it reads every cell through excelize and does nothing with it.
func scanCommand() *cobra.Command {
	var options excelize.Options
	command := &cobra.Command{
		Use:    "scan FILE",
		Hidden: true,
		Args:   cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, arguments []string) error {
			file, err := excelize.OpenFile(arguments[0])
			if err != nil {
				return err
			}
			defer file.Close()
			rows, err := file.Rows(file.GetSheetName(0))
			if err != nil {
				return err
			}
			count := 0
			for ; rows.Next(); count++ {
				if _, err := rows.Columns(options); err != nil {
					return err
				}
			}
			command.Println(count, "rows")
			return rows.Close()
		},
	}
	command.Flags().BoolVar(&options.RawCellValue, "raw", false, "skip number formats")
	return command
}
