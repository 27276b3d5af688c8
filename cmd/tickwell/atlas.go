package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/tickwell/tickwell/content/atlas"
)

func atlasCommand() *cobra.Command {
	options := atlas.DefaultOptions()
	var output, name string
	command := &cobra.Command{
		Use:   "atlas IN... -o DIR",
		Short: "Pack PNG sprites into texture atlases",
		Long: `Pack the PNG files in and below each IN into one atlas for each folder.

Each page is written as a PNG, as TexturePacker JSON and as a Cocos plist.
A sprite is named by its path below IN, such as "units/tank.png".`,
		Example: "  tickwell atlas art -o atlases\n  tickwell atlas art/tiles -o atlases --extrude 1 --scale 1,0.5",
		RunE: func(command *cobra.Command, inputs []string) error {
			if len(inputs) == 0 {
				return errors.New("name the folders or PNG files to pack")
			}
			if output == "" {
				return errors.New("say where to put the atlases with -o DIR")
			}
			folders, err := atlas.Find(inputs, output)
			if err != nil {
				return err
			}
			if name != "" {
				folders = []atlas.Folder{atlas.Merge(name, folders)}
			}
			return atlas.Build(folders, output, options, func(page atlas.Page) {
				size := page.Image.Rect.Size()
				command.PrintErrf("%s.png: %d x %d, %.1f%% filled, sprites: %d\n",
					page.Name, size.X, size.Y, 100*page.Fill(), len(page.Frames))
			})
		},
	}
	flags := command.Flags()
	flags.StringVarP(&output, "output", "o", "", "the folder to write")
	flags.StringVar(&name, "name", "", "pack everything into one atlas with this name")
	flags.IntVar(&options.MaxSide, "max-size", options.MaxSide, "the largest width and height of a page")
	flags.IntVar(&options.Padding, "padding", options.Padding, "clear pixels between sprites")
	flags.IntVar(&options.Extrude, "extrude", options.Extrude, "pixels by which to repeat each sprite's edge")
	flags.BoolVar(&options.Trim, "trim", options.Trim, "cut transparent margins; --trim=false keeps them")
	flags.BoolVar(&options.PowerOfTwo, "power-of-two", false, "round each side of a page up to a power of two")
	flags.Float64SliceVar(&options.Scales, "scale", options.Scales, "the variants to make, such as 1,0.5")
	// The library would show the default as [1.000000].
	flags.Lookup("scale").DefValue = "1"
	return command
}
