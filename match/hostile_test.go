package match_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tickwell/tickwell/internal/arena"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/replay"
	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/sim"
)

func TestMailThatCanNeverBeWholeBreaksTheStream(t *testing.T) {
	for _, length := range []string{"\xff\xff\x7f", strings.Repeat("\xff", 9) + "\x01", strings.Repeat("\xff", 11)} {
		var channel wire.Channel
		channel.Open(nil, false, 0)
		packet := wire.Packet{Sections: wire.HasMail, Mail: wire.Segment{Data: []byte(length)}}
		if err := channel.Receive(&packet, 1000); !errors.Is(err, wire.ErrBrokenStream) {
			t.Errorf("the length %x gives %v", length, err)
		}
	}
}

func TestSnapshotFromLongAgoIsNotPredictedUpToNow(t *testing.T) {
	steps, now := 0, time.Duration(0)
	counted := tolerantRules(func() { steps++ })
	joined, header := newPlayer(match.Rollback, counted), match.NewHeader(counted, match.Rollback, 1)
	joined.Attach(&pipe{deliver: func([]byte) {}}, true, now)
	var server wire.Channel
	server.Open(&pipe{deliver: func(packet []byte) { _ = joined.Receive(packet, now) }}, true, wire.MaxDownstream)
	text, _ := json.Marshal(header)
	server.Post(wire.KindWelcome, wire.Welcome{Header: text}.Append(nil))
	frame := wire.NewFrame(arena.Seats, counted.InputSize)
	for _, tick := range []sim.Tick{100_000, 1} {
		server.Post(wire.KindSnapshot, wire.Snapshot{Tick: tick, Frame: frame.AppendWhole(nil), State: counted.NewState(header.Setup()).Append(nil)}.Append(nil))
		server.Send(&wire.Packet{}, nil, new([]byte))
		now += tickLength
		joined.Update(now)
	}
	if joined.Stats().Snapshots != 2 || steps > tickRate {
		t.Errorf("%d snapshots took %d steps", joined.Stats().Snapshots, steps)
	}
}

func TestReplayWhoseSetupPanicsGivesAnError(t *testing.T) {
	game := slowGame(10)
	game.Init = func(_ *arena.World, setup *sim.Setup) { _ = setup.Settings[0] }
	careless := arena.Rules(game)
	recorded := replay.Replay{Header: match.NewHeader(careless, match.Lockstep, 1)}
	_, verifying := recorded.Verify(careless)
	_, playing := recorded.Play(careless)
	for _, err := range []error{verifying, playing} {
		if !strings.Contains(fmt.Sprint(err), "the rules panicked at tick 0") {
			t.Errorf("got %v", err)
		}
	}
}
