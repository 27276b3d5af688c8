package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tickwell/tickwell/content/quant"
	"github.com/tickwell/tickwell/internal/cli"
)

func pngCommand() *cobra.Command {
	var batch quant.Batch
	command := &cobra.Command{
		Use:   "png IN... -o DIR",
		Short: "Make PNG files smaller with a palette",
		Long: `Rewrite PNG files, and those below folders, with a palette of at most 256 colours.

An image that fits the palette is stored exactly. A file that would grow, or fall
below the quality floor, is copied as it is.`,
		Example: "  tickwell png art -o build/art\n  tickwell png sky.png --dither --min-psnr 40 -o out",
		RunE: func(command *cobra.Command, inputs []string) error {
			batch.Inputs = inputs
			return shrinkPNGs(command, batch)
		},
	}
	flags := command.Flags()
	flags.StringVarP(&batch.Output, "output", "o", "", "the folder to write to")
	flags.BoolVar(&batch.Overwrite, "overwrite", false, "let results replace their inputs; with no -o, work in place")
	flags.IntVar(&batch.Colors, "colors", quant.MaxColors, "the most colours in a palette, from 2 to 256")
	flags.Float64Var(&batch.MinPSNR, "min-psnr", quant.DefaultMinPSNR, "the quality floor in dB: 0 accepts any loss and inf none")
	flags.BoolVar(&batch.Dither, "dither", false, "hide banding in gradients, at the cost of larger files")
	return command
}

func shrinkPNGs(command *cobra.Command, batch quant.Batch) error {
	// To Options, zero means the default, which is not what these flags would say.
	switch {
	case len(batch.Inputs) == 0:
		return errors.New("name the PNG files or folders to shrink")
	case batch.Output == "" && !batch.Overwrite:
		return errors.New("say where to put the results with -o DIR, or replace the inputs with --overwrite")
	case batch.Colors == 0:
		return errors.New("--colors is 0; it can be 2 to 256")
	case batch.MinPSNR == 0:
		batch.MinPSNR = -1
	}
	var files, totalBefore, totalAfter int
	batch.Done = func(path string, bytesBefore int, result quant.Result) {
		files++
		totalBefore += bytesBefore
		totalAfter += len(result.PNG)
		outcome := string(result.Outcome)
		if result.Outcome == quant.Quantized {
			outcome += fmt.Sprintf(" at %.1f dB", result.PSNR)
		}
		command.PrintErrf("%s: %d -> %d bytes, %s\n", path, bytesBefore, len(result.PNG), outcome)
	}
	ctx, stop := cli.UntilInterrupted(command)
	defer stop()
	err := batch.Run(ctx)
	if files > 1 {
		command.PrintErrf("%d files: %d -> %d bytes\n", files, totalBefore, totalAfter)
	}
	if errors.Is(err, quant.ErrOverwrite) {
		return fmt.Errorf("%w; choose another folder with -o, or allow it with --overwrite", err)
	}
	return err
}
