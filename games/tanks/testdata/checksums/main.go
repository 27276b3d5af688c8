// Command checksums runs the replay on standard input, and prints the whole
// checksum of every tick.
package main

import (
	"bufio"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/tickwell/tickwell/games/tanks/content"
	"github.com/tickwell/tickwell/games/tanks/rules"
	"github.com/tickwell/tickwell/match/replay"
)

func main() {
	recorded := must(replay.Parse(must(io.ReadAll(os.Stdin))))
	state := must(rules.Game.Compile(content.Files)).NewState(recorded.Header.Setup())
	out := bufio.NewWriter(os.Stdout)
	defer out.Flush()
	for frame := range recorded.Frames() {
		state.Step(frame.Inputs, frame.Presence, frame.Commands)
		fmt.Fprintf(out, "%d %016x\n", frame.Tick, state.Checksum())
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
