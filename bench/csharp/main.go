// Command csharp times how long C# takes to read a frame of tanks, and of 5,000 units:
// the call into the library, the picture's blending and encoding, and its decoding into the
// generated types. It needs gcc and Mono.
package main

import (
	"context"
	_ "embed"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/tickwell/tickwell/bench/internal/horde"
	"github.com/tickwell/tickwell/internal/build"
	"github.com/tickwell/tickwell/internal/mono"
)

//go:embed Frames.cs
var source []byte

func main() {
	frames := flag.Int("frames", 1500, "how many frames to time, at about 140 a second")
	flag.Parse()
	if err := run(context.Background(), *frames); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, frames int) error {
	scratch, err := os.MkdirTemp("", "csharp")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	games, err := horde.BesideTanks(ctx, scratch)
	for _, name := range []string{"tanks", "horde"} {
		if fmt.Println(name); err == nil {
			err = measure(ctx, games[name], filepath.Join(scratch, name), frames)
		}
	}
	return err
}

func measure(ctx context.Context, game, folder string, frames int) error {
	library, err := build.Library(ctx, build.Options{Game: game, Quick: true}, folder)
	if err != nil {
		return err
	}
	sources, program := filepath.Join(folder, "Runtime"), filepath.Join(folder, "frames.exe")
	if err := os.WriteFile(filepath.Join(sources, "Frames.cs"), source, 0o600); err != nil {
		return err
	}
	if err := mono.Compile(ctx, program, "-define:"+strings.ToUpper(filepath.Base(folder)), mono.Sources(sources)); err != nil {
		return err
	}
	command := mono.Command(ctx, library, program, strconv.Itoa(frames))
	command.Stdout, command.Stderr = os.Stdout, os.Stderr
	return command.Run()
}
