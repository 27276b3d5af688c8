package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"

	"github.com/tickwell/tickwell/content/release"
	"github.com/tickwell/tickwell/internal/files"
)

const (
	publish = "tickwell release publish built --key key --to cdn"
	sync    = "tickwell release sync --pubkey key.pub --from cdn -o out"
)

var publishAndSync = []step{
	{"publish", publish, ""},
	{"sync", sync, ""},
	{command: "echo edited >built/0/0.json"},
	{"publish an edit", publish, ""},
	{"sync the edit", sync + " && cat out/0/0.json", "edited"},
}

var releaseJobs = []job{
	{"release of %d tables of 2 kB", 1000, func(count int) error { return errors.Join(release.GenerateKey("key"), writeTables(count, 2000)) }, publishAndSync},
	{"release of %d MB, half of it text", 10, writeLargeFiles, publishAndSync},
	{"release after %d earlier versions", 30, writeVersions, publishAndSync[:2]},
}

func writeText(path string, size int) error {
	var text []byte
	for len(text) < size {
		text = fmt.Appendf(text, "  {\"id\": %d, \"speed\": %d, \"name\": \"unit\"},\n", len(text), random.IntN(1000))
	}
	return files.WriteWhole(path, text)
}

func writeTables(count, size int) (err error) {
	for index := range count {
		err = errors.Join(err, writeText(fmt.Sprintf("built/%d/%d.json", index/100, index), size))
	}
	return err
}

func writeLargeFiles(megabytes int) error {
	half := megabytes * 1_000_000 / 2
	return errors.Join(release.GenerateKey("key"), writeTables(1, 1), writeText("built/text.json", half), files.Write("built/music.mp3", func(file io.Writer) error {
		_, err := io.CopyN(file, rand.NewChaCha8([32]byte{}), int64(half))
		return err
	}))
}

// writeVersions changes all of 20 tables each time, and leaves one more change to publish.
func writeVersions(count int) error {
	err := errors.Join(release.GenerateKey("key"), writeTables(20, 2000))
	for range count {
		_, failure := release.Publish(context.Background(), release.Options{Folder: "built", Key: "key", Mirrors: []string{"cdn"}})
		err = errors.Join(err, failure, writeTables(20, 2000))
	}
	return err
}
