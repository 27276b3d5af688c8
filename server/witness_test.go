package server_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/internal/arena"
	"github.com/tickwell/tickwell/internal/natstest"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/sim"
)

// wonByAWord ends when a player says anything.
var wonByAWord = func() *sim.Rules {
	game := arena.Game(0)
	game.Step = func(_ *arena.World, frame *sim.Frame, _ []arena.Input) {
		for range sim.Commands[arena.Say](frame) {
			frame.Finish(sim.Result{Winner: 1})
		}
	}
	return arena.Rules(game)
}()

func TestEndThatJetStreamNeverGotOutlivesARestart(t *testing.T) {
	t.Parallel()
	var heard ledger
	broker := natstest.Start(t)
	joined := through(t, broker)
	n := start(t, wonByAWord, joined)
	session := n.client().Join(wonByAWord, client.Options{})
	n.untilAll(client.Playing, session)
	broker.Stop()
	_ = client.Send(session, arena.Say{})
	n.until("the end", func() bool { return strings.Contains(n.metrics(), "undelivered_results 1") }, session)
	// There is no witness, so the end must still be held after one would have been found.
	waited := time.Now().Add(1500 * time.Millisecond)
	if n.until("a while", func() bool { return time.Now().After(waited) }, session); session.Outcome() != nil {
		t.Error("the player saw an end that only one node had")
	}
	n.stop()
	broker.Restart()
	n = n.restart(wonByAWord, joined, heard.listen)
	n.untilAll(client.Ended, session)
	if result := heard.await(n, session.Header().ID); result.Outcome != *session.Outcome() || result.Ending != match.Finished {
		t.Errorf("the player has %v, and the result is %+v", session.Outcome(), result)
	}
}

func TestEndThatPlayersSawWhileNATSWasDownOutlivesItsNode(t *testing.T) {
	t.Parallel()
	var heard ledger
	broker := natstest.Start(t)
	joined := through(t, broker)
	nodes := []*node{start(t, wonByAWord, joined, heard.listen), start(t, wonByAWord, joined, heard.listen)}
	awaitNodes(nodes...)
	session := nodes[0].client().Join(wonByAWord, client.Options{})
	nodes[0].untilAll(client.Playing, session)
	nodes[0].until("the record", func() bool { return nodes[0].records()+nodes[1].records() > 0 }, session)
	if nodes[0].records() == 0 {
		slices.Reverse(nodes)
	}
	broker.Stop()
	_ = client.Send(session, arena.Say{})
	nodes[0].untilAll(client.Ended, session)
	nodes[0].stop()
	broker.Restart()
	if result := heard.await(nodes[1], session.Header().ID); result.Outcome != *session.Outcome() || result.Ending != match.Finished {
		t.Errorf("the player has %v, and the result is %+v", session.Outcome(), result)
	}
}
