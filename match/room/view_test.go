package room_test

import (
	"bytes"
	"testing"
	"time"

	"github.com/tickwell/tickwell/internal/arena"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/player"
	"github.com/tickwell/tickwell/match/room"
	"github.com/tickwell/tickwell/sim"
)

// watcher is a player whose acknowledgements get through only now and then.
type watcher struct {
	*player.Player
	link *room.Link
}

func (t *table) watch(rules *sim.Rules, pass room.Pass, reliable bool, oneAckIn int) watcher {
	joined, sent := player.New(player.Config{Rules: rules}), 0
	link := t.room.Join(pass, &pipe{reliable: reliable, receive: func(packet []byte) { _ = joined.Receive(packet, t.now) }}, t.now)
	joined.Attach(&pipe{receive: func(packet []byte) {
		if sent++; reliable || sent%oneAckIn == 0 {
			link.Receive(packet, t.now)
		}
	}}, reliable, t.now)
	t.players = append(t.players, joined)
	return watcher{joined, link}
}

func TestLinksShareAViewOnlyIfTheySeeTheSame(t *testing.T) {
	for _, hides := range []bool{true, false} {
		game := arena.Game(1_000_000)
		if !hides {
			game.Visible = nil
		}
		rules := arena.Rules(game)
		table := newTable(rules, match.State)
		reliable := []watcher{table.watch(rules, room.Pass{Seat: arena.Seats - 1}, true, 1)}
		for spectator := range 12 {
			added := table.watch(rules, room.Pass{Seat: sim.NoSeat, Tenure: uint32(spectator)}, spectator%3 == 0, 1+spectator%5)
			if spectator%3 == 0 {
				reliable = append(reliable, added)
			}
		}
		table.play(time.Second)
		want := table.room.State().Clone()
		for range 100 {
			table.play(time.Second / 10)
			for at, each := range table.players {
				if want.Filter(table.room.State(), each.Seat()); each.Stats().Checksum != uint32(want.Checksum()) {
					t.Fatalf("hides %t: link %d has another world than its own at tick %d", hides, at, want.Tick())
				}
			}
			renders := 0
			for _, each := range reliable {
				_, got := each.link.RenderState(func(state sim.State) []byte {
					renders++
					return state.Append(nil)
				})
				if want.Filter(table.room.State(), each.Seat()); !bytes.Equal(got, want.Append(nil)) {
					t.Fatalf("hides %t: seat %d was rendered another world than its own", hides, each.Seat())
				}
			}
			if renders != map[bool]int{true: 2, false: 1}[hides] {
				t.Fatalf("hides %t: %d renders", hides, renders)
			}
		}
	}
}
