// Command sdkread measures the TypeScript SDK under Node, on virtual clocks and with no network. Its parts are:
//
//   - tanks, horde: reading each picture of an offline match, with six tanks and with 5,000 units.
//   - relay: the relay client's cost for each frame, with 2, 6 and 100 seats, and catching up an hour.
//   - loader: a frame with 100 and 10,000 avatars that all move, while they load and after.
//   - updater: the frames in which a release of 10,000 files is installed, and checked at the next start.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/tickwell/tickwell/bench/internal/horde"
	"github.com/tickwell/tickwell/bench/internal/toolchain"
	"github.com/tickwell/tickwell/content/release"
	"github.com/tickwell/tickwell/internal/build"
	"github.com/tickwell/tickwell/internal/files"
)

// part is a script, and the game whose core it needs.
type part struct{ script, game string }

var parts = map[string]part{
	"tanks": {"read.mjs", "tanks"}, "horde": {"read.mjs", "horde"},
	"relay": {"relay.mjs", "tanks"}, "loader": {"loader.mjs", "tanks"}, "updater": {"updater.mjs", "tanks"},
}

func main() {
	log.SetFlags(0)
	names := flag.String("parts", "tanks,horde,relay,loader,updater", "what to measure")
	keep := flag.String("keep", "", "leave the cores and scripts in this `folder`, and use the cores that it has")
	flag.Parse()
	if err := run(context.Background(), strings.Split(*names, ","), *keep); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, names []string, scratch string) error {
	bench, err := toolchain.BenchDir(ctx)
	if err == nil && scratch == "" {
		scratch, err = os.MkdirTemp("", "sdkread")
		defer os.RemoveAll(scratch)
	}
	for _, name := range names {
		if _, known := parts[name]; !known {
			return fmt.Errorf("%q is not a part", name)
		}
		if fmt.Printf("\n%s\n", name); err == nil && name == "updater" {
			err = publish(ctx, filepath.Join(scratch, "release"))
		}
		if err == nil {
			err = parts[name].measure(ctx, bench, scratch)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p part) measure(ctx context.Context, bench, scratch string) error {
	core := filepath.Join(scratch, p.game)
	if _, err := os.Stat(core); err != nil {
		games, err := horde.BesideTanks(ctx, scratch)
		if err == nil {
			err = build.SDK(ctx, build.Options{Game: games[p.game]}, core)
		}
		if err != nil {
			return err
		}
	}
	script := filepath.Join(scratch, p.script)
	built := api.Build(api.BuildOptions{
		EntryPoints: []string{filepath.Join(bench, "sdkread", p.script)}, Outfile: script, Bundle: true, Write: true,
		Platform: api.PlatformNode, Format: api.FormatESModule, Alias: map[string]string{"game": filepath.Join(core, p.game)},
	})
	if len(built.Errors) > 0 {
		return fmt.Errorf("bundling: %v", api.FormatMessages(built.Errors, api.FormatMessagesOptions{}))
	}
	// With this much room for new objects no collection falls within a measurement, so the heap's growth is what was allocated.
	node := exec.CommandContext(ctx, "node", "--experimental-websocket", "--no-warnings", "--expose-gc", "--min-semi-space-size=64",
		script, filepath.Join(core, build.CoreWasm))
	node.Dir, node.Stdout, node.Stderr = scratch, os.Stdout, os.Stderr
	return node.Run()
}

func publish(ctx context.Context, folder string) error {
	if _, err := os.Stat(folder); err == nil {
		return nil
	}
	in := func(name string) string { return filepath.Join(folder, name) }
	var err error
	for index := range 10_000 {
		var text []byte
		for len(text) < 2000 {
			text = fmt.Appendf(text, "  {\"id\": %d, \"speed\": %d, \"name\": \"unit\"},\n", index, index*len(text)%997)
		}
		err = errors.Join(err, files.WriteWhole(in(fmt.Sprintf("built/%d/%d.json", index/100, index)), text))
	}
	if err = errors.Join(err, release.GenerateKey(in("key"))); err == nil {
		_, err = release.Publish(ctx, release.Options{Folder: in("built"), Key: in("key"), Mirrors: []string{in("cdn")}})
	}
	return err
}
