package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

// entry is a contestant and its figures.
type entry struct {
	name string
	// command rewrites in place the files that are appended to it.
	command []string
	cpu     []time.Duration
	files   []score
}

func contestants(pngquant, tickwell string) []entry {
	return []entry{
		{name: "pngquant", command: []string{pngquant, "--force", "--ext", ".png"}},
		{name: "pngquant --nofs --strip", command: []string{pngquant, "--force", "--ext", ".png", "--nofs", "--strip"}},
		{name: "tickwell png", command: []string{tickwell, "png", "--overwrite"}},
		{name: "tickwell png --dither", command: []string{tickwell, "png", "--overwrite", "--dither"}},
	}
}

func compete(ctx context.Context, entries []entry, images []original, repeats int, folder string) ([]entry, error) {
	for range repeats {
		for index := range entries {
			if err := entries[index].run(ctx, images, folder); err != nil {
				return nil, fmt.Errorf("%s: %w", entries[index].name, err)
			}
		}
	}
	return entries, nil
}

func copyName(index int) string { return fmt.Sprintf("%d.png", index) }

// run gives the contestant fresh copies of the images, and scores its first results.
func (e *entry) run(ctx context.Context, images []original, folder string) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	arguments := slices.Clone(e.command[1:])
	for index, image := range images {
		if err := os.WriteFile(filepath.Join(folder, copyName(index)), image.data, 0o644); err != nil {
			return err
		}
		arguments = append(arguments, copyName(index))
	}
	process := exec.CommandContext(ctx, e.command[0], arguments...)
	process.Dir, process.Env = folder, append(os.Environ(), "OMP_NUM_THREADS=1")
	if output, err := process.CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, output)
	}
	e.cpu = append(e.cpu, process.ProcessState.UserTime()+process.ProcessState.SystemTime())
	if e.files != nil {
		return nil
	}
	for index, image := range images {
		result, err := os.ReadFile(filepath.Join(folder, copyName(index)))
		if err != nil {
			return err
		}
		scored, err := scoreFile(image.data, result)
		if err != nil {
			return fmt.Errorf("%s: %w", image.name, err)
		}
		e.files = append(e.files, scored)
	}
	return nil
}
