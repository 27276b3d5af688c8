package build

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tickwell/tickwell/content"
	"github.com/tickwell/tickwell/content/release"
	"github.com/tickwell/tickwell/internal/files"
)

// contentFolder, in a game's folder, holds its workbooks and art.
const contentFolder = "content"

func (j *job) convertContent(ctx context.Context) error {
	var result content.Result
	err := j.step(ctx, "Converting the content", func() (err error) {
		result, err = content.Build(ctx, content.Options{
			Folder: filepath.Join(j.game, contentFolder), Cache: filepath.Join(j.work, contentFolder),
		})
		if err != nil {
			return err
		}
		return j.packContent()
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

func (j *job) packContent() (err error) {
	built := filepath.Join(j.game, contentFolder, content.ClientFolder)
	if found, _ := os.ReadDir(built); len(found) == 0 {
		return nil
	}
	if j.draft {
		// Its server packs the content, and the page need only know that there is some.
		// No cached list has this name, so the page never starts on an earlier edit.
		j.content = &release.Unsigned{List: "draft"}
		return nil
	}
	if j.content, err = release.PackUnsigned(os.DirFS(built), 1); err != nil {
		return fmt.Errorf("%s: %w", built, err)
	}
	return nil
}

// writeOwnMirror puts the content in a static site, unless that names mirrors.
func (j *job) writeOwnMirror(site string) error {
	if !j.pageSettings().Unsigned {
		return nil
	}
	for name, data := range j.content.Blobs {
		if err := files.WriteWhole(filepath.Join(site, release.OwnMirror, name), data); err != nil {
			return err
		}
	}
	return files.WriteWhole(filepath.Join(site, release.OwnMirror, release.UnsignedManifest), j.content.Manifest)
}

func checkNothingPrivate(inWasm []goPackage) error {
	for _, listed := range inWasm {
		for _, file := range listed.EmbedFiles {
			if slices.Contains(strings.Split(listed.ImportPath+"/"+file, "/"), content.ServerFolder) {
				return fmt.Errorf("%s would give players the server's table %s; embed it in a file that begins //go:build !wasm", listed.ImportPath, file)
			}
		}
	}
	return nil
}
