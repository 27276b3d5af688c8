package build

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/tickwell/tickwell/content"
)

// contentFolder, in a game's folder, holds its workbooks and art.
const contentFolder = "content"

func (j *job) convertContent(ctx context.Context) error {
	var result content.Result
	err := j.step(ctx, "Converting the content", func() (err error) {
		result, err = content.Build(ctx, content.Options{
			Folder: filepath.Join(j.game, contentFolder), Cache: filepath.Join(j.work, contentFolder),
		})
		return err
	})
	if ctx.Err() != nil {
		// The work may still be running.
		return err
	}
	for _, warning := range result.Warnings {
		j.say("  warning: " + warning + "\n")
	}
	if err == nil && result.Converted+result.Skipped > 0 {
		j.say(fmt.Sprintf("  %d converted, %d unchanged\n", result.Converted, result.Skipped))
	}
	return err
}
