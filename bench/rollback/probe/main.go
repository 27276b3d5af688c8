// Command probe times rollbacks through a match between the tank game's bots.
package main

import (
	"fmt"
	"log"
	"runtime"
	"slices"
	"time"

	"github.com/tickwell/tickwell/games/tanks/content"
	"github.com/tickwell/tickwell/games/tanks/rules"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/sim"
)

const (
	depth   = 8
	matches = 5
)

func main() {
	game, err := rules.Game.Compile(content.Files)
	if err != nil {
		log.Fatal(err)
	}
	var times []time.Duration
	for seed := range uint64(matches) {
		times = append(times, timeRollbacks(game, seed)...)
	}
	slices.Sort(times)
	fmt.Printf("%-6s restoring and running %d ticks, %d times: median %s, p99 %s\n",
		runtime.GOARCH, depth, len(times), times[len(times)/2], times[len(times)*99/100])
}

// timeRollbacks does after every tick what a client does after a wrong prediction: it confirms a tick and
// checks its checksum, restores that state, and predicts again, keeping the last state but one for drawing.
func timeRollbacks(game *sim.Rules, seed uint64) (times []time.Duration) {
	header := match.NewHeader(game, match.Rollback, seed)
	live := game.NewState(header.Setup())
	confirmed, previous, current := live.Clone(), live.Clone(), live.Clone()
	presence := slices.Repeat([]sim.Presence{sim.Human}, len(header.Players))
	var bots []sim.Driver
	for seat := range presence {
		bots = append(bots, live.NewBot(sim.Seat(seat)))
	}
	var frames [][][]byte
	for result := (*sim.Result)(nil); result == nil; {
		var inputs [][]byte
		for _, think := range bots {
			inputs = append(inputs, think(nil, live))
		}
		_, result = live.Step(inputs, presence, nil)
		frames = append(frames, inputs)
	}
	for ; len(frames) > depth; frames = frames[1:] {
		started := time.Now()
		confirmed.Step(frames[0], presence, nil)
		confirmed.Checksum()
		current.CopyFrom(confirmed)
		for _, inputs := range frames[1 : 1+depth] {
			previous.CopyFrom(current)
			current.Step(inputs, presence, nil)
		}
		times = append(times, time.Since(started))
	}
	return times
}
