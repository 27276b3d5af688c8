package server_test

import (
	"io"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/internal/arena"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/api"
	"github.com/tickwell/tickwell/server"
	"github.com/tickwell/tickwell/sim"
)

func beside(other *node) func(*server.Config) {
	return func(config *server.Config) {
		config.Addr, config.Cluster.Beside = strings.TrimPrefix(other.URL(), "http://"), other.config.DataDir
	}
}

func withPage(text string) func(*server.Config) {
	return func(config *server.Config) {
		config.Site = http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) { _, _ = io.WriteString(w, text+request.URL.Path) })
	}
}

// unhurried keeps a loaded machine from looking like a death.
func unhurried(config *server.Config) { config.Cluster.DeadAfter = 5 * time.Second }

func awaitNodes(nodes ...*node) {
	for _, each := range nodes {
		each.until("the others", func() bool { return len(each.Nodes()) == len(nodes) })
	}
}

func TestTwoVersionsShareAURLAndIdentitiesUntilTheOldHasDrained(t *testing.T) {
	t.Parallel()
	var heard, deaf ledger
	deaf.down.Store(true)
	oldRules, newRules := withVersion("old", 1<<20), withVersion("new", 1<<20)
	old := start(t, oldRules, withPage("old"), deaf.listen, unhurried, func(config *server.Config) { config.DrainTimeout = time.Second })
	core := old.client()
	outdated := core.Join(oldRules, client.Options{})
	old.playOn(outdated)
	patched := start(t, newRules, withPage("new"), heard.listen, unhurried, beside(old))
	awaitNodes(old, patched)

	updated := old.client()
	updated.Token = core.Token
	overTCP, overUDP := updated.Join(newRules, client.Options{Transport: client.WebSocket}), old.client().Join(newRules, client.Options{Transport: client.UDP})
	old.playOn(outdated, overTCP, overUDP)
	if was, is := outdated.Players()[outdated.Seat()].ID, overTCP.Players()[overTCP.Seat()].ID; was != is {
		t.Errorf("player %s is %s to the new server", was, is)
	}
	for _, path := range []string{"/", "/peer/matches"} {
		if page, _ := old.do(t.Context(), http.MethodGet, path, "", nil); string(page) != "new"+path {
			t.Errorf("%s is %q", path, page)
		}
	}

	old.Drain()
	old.awaitStop(outdated, overTCP, overUDP)
	old.untilAll(client.Ended, outdated)
	if result := heard.await(patched, outdated.Header().ID, overTCP, overUDP); result.Ending != match.Aborted || !strings.Contains(result.Reason, "drained") {
		t.Errorf("the result that the old server could not deliver is %+v", result)
	}
	patched.playOn(overTCP, overUDP)
	_, refusal := post[api.Ticket](t.Context(), patched, api.PathQueue, core.Token, api.Request{Game: match.GameOf(oldRules)})
	expectCode(t, "the old rules after the drain", refusal, match.CodeRulesDiffer)
}

func TestServerBesideTakesOverMatchesWithTheSameRules(t *testing.T) {
	t.Parallel()
	rules := withBonus("1")
	old := start(t, rules, unhurried)
	sessions := []*client.Session{
		old.client().Join(rules, client.Options{Mode: match.State}), old.client().Join(rules, client.Options{Transport: client.UDP}),
		old.client().Relay(relayGame, client.Options{}),
	}
	old.playOn(sessions...)
	next := start(t, withBonus("2"), unhurried, beside(old))
	awaitNodes(old, next)
	old.Drain()
	old.awaitStop(sessions...)
	next.awaitMove(sessions...)

	// The first can be started again as it was, although the port is now the other's.
	again := old.restart(rules, unhurried)
	awaitNodes(again, next)
}

func TestServerThatCrashedInAHandOverDoesNotRunTheMatchAgain(t *testing.T) {
	t.Parallel()
	old, atTheCrash := start(t, longGame, unhurried), t.TempDir()
	session := old.client().Join(longGame, client.Options{})
	old.playOn(session)
	// The next server rebuilds the match once it has taken it, and before it says so.
	game := arena.Game(3600 * arena.TickRate)
	begin := game.Init
	game.Init = func(world *arena.World, setup *sim.Setup) {
		begin(world, setup)
		if err := os.CopyFS(atTheCrash, os.DirFS(old.config.DataDir)); err != nil {
			t.Error(err)
		}
	}
	next := start(t, arena.Rules(game), unhurried, beside(old))
	awaitNodes(old, next)
	old.Drain()
	old.awaitStop(session)
	next.awaitMove(session)
	next.stop()
	if left := old.inRecords(""); len(left) > 0 {
		t.Errorf("a hand-over that went well left %q", left)
	}

	if os.RemoveAll(old.config.DataDir) != nil || os.CopyFS(old.config.DataDir, os.DirFS(atTheCrash)) != nil || old.records() != 1 {
		t.Fatal("cannot put the data folder back")
	}
	again := old.restart(longGame)
	if again.guest(); again.records() != 0 {
		t.Error("both servers have the match")
	}
}
