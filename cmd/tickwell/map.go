package main

import (
	"errors"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/tickwell/tickwell/content/tilemap"
)

func mapCommand() *cobra.Command {
	var output string
	command := &cobra.Command{
		Use:   "map IN -o DIR",
		Short: "Turn a map drawn in a spreadsheet into JSON and a preview",
		Long: `Turn the map in an .xlsx or CSV file into NAME.json and NAME.preview.png.

The sheet needs a legend and at least one layer, each under its marker:

  [legend]
  symbol   tile     object   team
  .        ground
  #        steel
  S        ground   spawn    0

  [layer]
  #        #        #
  #        S        .

In a workbook, a cell's fill colour can stand in for its symbol.`,
		Example: "  tickwell map arena.xlsx -o content",
		RunE: func(command *cobra.Command, inputs []string) error {
			if len(inputs) != 1 {
				return errors.New("name one .xlsx or CSV file that holds the map")
			}
			if output == "" {
				return errors.New("say where to put the map with -o DIR")
			}
			drawing, err := tilemap.Load(inputs[0])
			if err != nil {
				return err
			}
			if err := drawing.Save(output); err != nil {
				return err
			}
			columns, rows := drawing.Map.Size()
			command.PrintErrf("%s.json: %d x %d, layers over the ground: %d, objects: %d\n",
				filepath.Join(output, drawing.Name), columns, rows, len(drawing.Map.Layers), len(drawing.Map.Objects))
			return nil
		},
	}
	command.Flags().StringVarP(&output, "output", "o", "", "the folder to write")
	return command
}
