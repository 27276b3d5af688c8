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
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/tickwell/tickwell/internal/build"
	"github.com/tickwell/tickwell/internal/mono"
)

//go:embed Frames.cs
var source []byte

func main() {
	frames := flag.Int("frames", 1500, "how many frames to time, at about 140 a second")
	flag.Parse()
	for _, game := range []string{"/games/tanks", "/bench/internal/horde"} {
		fmt.Println(path.Base(game))
		if err := run(context.Background(), build.Toolkit+game, *frames); err != nil {
			log.Fatal(err)
		}
	}
}

func run(ctx context.Context, gamePackage string, frames int) error {
	folder, err := os.MkdirTemp("", "csharp")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	game, err := build.FindPackage(ctx, gamePackage)
	if err != nil {
		return err
	}
	library, err := build.Library(ctx, build.Options{Game: game, Quick: true}, folder)
	if err != nil {
		return err
	}
	sources, program := filepath.Join(folder, "Runtime"), filepath.Join(folder, "frames.exe")
	if err := os.WriteFile(filepath.Join(sources, "Frames.cs"), source, 0o600); err != nil {
		return err
	}
	if err := mono.Compile(ctx, program, "-define:"+strings.ToUpper(path.Base(gamePackage)), mono.Sources(sources)); err != nil {
		return err
	}
	command := mono.Command(ctx, library, program, strconv.Itoa(frames))
	command.Stdout, command.Stderr = os.Stdout, os.Stderr
	return command.Run()
}
