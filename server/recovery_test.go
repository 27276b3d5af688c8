package server_test

import (
	"encoding/json"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/gobwas/ws"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/internal/arena"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/api"
	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/server"
	"github.com/tickwell/tickwell/sim"
)

// withBonus is a game whose content changes every tick's state.
func withBonus(bonus string) *sim.Rules {
	game := arena.Game(3600 * arena.TickRate)
	step := game.Step
	game.Load = func(files fs.FS) (any, error) {
		text, err := fs.ReadFile(files, "tables/bonus")
		return &text, err
	}
	game.Step = func(world *arena.World, frame *sim.Frame, inputs []arena.Input) {
		step(world, frame, inputs)
		world.Score[0] += int32((*sim.Content[[]byte](frame.Setup))[0])
	}
	rules, err := game.Compile(fstest.MapFS{"tables/bonus": {Data: []byte(bonus)}})
	if err != nil {
		panic(err)
	}
	return rules
}

func withVersion(version string, length sim.Tick) *sim.Rules {
	rules := arena.Rules(arena.Game(length))
	rules.Version = version
	return rules
}

// playOn waits for sessions to get a third of a second further.
func (n *node) playOn(sessions ...*client.Session) {
	n.t.Helper()
	for _, session := range sessions {
		wanted := session.Stats().Received + arena.TickRate/3
		n.until("more frames", func() bool { return session.Stats().Confirmed > wanted || session.Err() != nil }, sessions...)
		if session.Err() != nil || session.Stats().Desyncs > 0 {
			n.t.Fatalf("the session has %v and %+v", session.Err(), session.Stats())
		}
	}
}

func (n *node) awaitMove(sessions ...*client.Session) {
	n.t.Helper()
	for _, session := range sessions {
		n.until("a new epoch", func() bool { return session.Stats().Epoch != 1 || session.Err() != nil }, sessions...)
	}
	n.playOn(sessions...)
}

func TestRestartResumesEachMatchWithItsOwnContent(t *testing.T) {
	t.Parallel()
	first, second, third := withBonus("1"), withBonus("2"), withBonus("3")
	n := start(t, first)
	core := n.client()
	old := core.Join(first, client.Options{Transport: client.UDP})
	relayed := n.client().Relay(relayGame, client.Options{Transport: client.WebTransport})
	n.playOn(old, relayed)
	if err := n.SetGames([]*sim.Rules{second}); err != nil {
		t.Fatal(err)
	}
	newer := n.client().Join(second, client.Options{Mode: match.State})
	n.playOn(old, relayed, newer)

	n = n.restart(third, func(config *server.Config) { config.Loops = 1 })
	n.awaitMove(old, relayed, newer)
	old.Leave()
	recorded, refusal := n.replay(old.Header().ID, core.Token)
	if refusal != nil {
		t.Fatal(refusal)
	}
	if final, err := recorded.Verify(first); err != nil || final.Tick() < old.Stats().Confirmed || old.Stats().Rewound > 0 {
		t.Errorf("the replay: %v, and the player has %+v", err, old.Stats())
	}
}

func TestMatchThatCannotResumeIsAborted(t *testing.T) {
	t.Parallel()
	var heard ledger
	n := start(t, longGame)
	session := n.client().Join(longGame, client.Options{})
	n.playOn(session)
	n = n.restart(withVersion("next", 1000), heard.listen)
	n.untilAll(client.Ended, session)
	result := heard.await(n, session.Header().ID)
	if result.Outcome != *session.Outcome() || result.Ending != match.Aborted || !strings.Contains(result.Reason, "no server has its rules") {
		t.Errorf("the player has %v, and the result is %+v", session.Outcome(), result)
	}
}

func TestJSONClientThatIsAheadOfTheRecordIsTurnedBack(t *testing.T) {
	t.Parallel()
	n := start(t, longGame)
	ticket := n.ticket(n.guest(), api.Request{Game: relayGame})
	n.dial(ws.OpText, hello(ticket)).expect(`"type":"frame"`)
	n = n.restart(longGame)
	since := func(tick sim.Tick) []byte {
		text, _ := json.Marshal(api.Hello{Protocol: wire.Version, Ticket: ticket.Ticket, Secret: ticket.Secret, Since: tick, Epoch: 1})
		return text
	}
	n.dial(ws.OpText, since(1)).expect(`"type":"frame"`, `"tick":2`)
	n.dial(ws.OpText, since(100_000)).expect(`"type":"closing"`, `"history_lost"`)
	n.dial(ws.OpText, since(1)).expect(`"type":"frame"`, `"tick":2`)
}

func TestTwoServersCannotShareADataFolder(t *testing.T) {
	t.Parallel()
	n := start(t, longGame)
	if _, err := server.Listen(n.config); err == nil || !strings.Contains(err.Error(), "another server is using the data folder") {
		t.Errorf("got %v", err)
	}
}

func TestStuckRulesAreNamedAndSetAsideTheSecondTime(t *testing.T) {
	t.Parallel()
	t.Run("on the bystander's loop", func(t *testing.T) { stickTwice(t, 1) })
	t.Run("on another loop", func(t *testing.T) { stickTwice(t, 2) })
}

func stickTwice(t *testing.T, loops int) {
	t.Parallel()
	var heard ledger
	// The stuck loops keep their goroutines, as they would until the process exits.
	game, freed := arena.Game(3600*arena.TickRate), make(chan struct{})
	game.Step = func(_ *arena.World, frame *sim.Frame, _ []arena.Input) {
		if string(frame.Settings) == "stick" && frame.Tick == 5 {
			<-freed
		}
	}
	rules := arena.Rules(game)
	n := start(t, rules, heard.listen)
	config := n.config
	config.Addr, config.StuckAfter, config.Loops = strings.TrimPrefix(n.URL(), "http://"), time.Second, loops
	bystander := n.client().Join(rules, client.Options{})
	n.playOn(bystander)
	n.stop()
	// It only takes frames, or it would stick too.
	stuck := n.client().Relay(match.GameOf(rules), client.Options{Mode: match.Lockstep, Settings: []byte("stick")})
	for range 2 {
		doomed, err := server.Listen(config)
		if err != nil {
			t.Fatal(err)
		}
		failed := make(chan error, 1)
		go func() { failed <- doomed.Run(t.Context()) }()
		n.until("the watchdog", func() bool { return len(failed) > 0 }, stuck, bystander)
		if err := <-failed; err == nil || !strings.Contains(err.Error(), stuck.Header().ID) {
			t.Fatalf("got %v", err)
		}
	}
	n = n.restart(rules, heard.listen)
	if result := heard.await(n, stuck.Header().ID, stuck, bystander); result.Ending != match.Aborted || !strings.Contains(result.Reason, "set aside") {
		t.Errorf("got %+v", result)
	}
	if n.playOn(bystander); bystander.Stats().Rewound > 0 {
		t.Errorf("the bystander lost frames: %+v", bystander.Stats())
	}
}

func (n *node) awaitStop(sessions ...*client.Session) {
	n.t.Helper()
	n.until("the end of the drain", func() bool {
		lock, err := server.Listen(server.Config{DataDir: n.config.DataDir, Relay: n.config.Relay, Addr: "no address", Log: n.config.Log})
		return lock == nil && !strings.Contains(err.Error(), "another server")
	}, sessions...)
}

func TestDrainLetsMatchesFinishAndStartsNoMore(t *testing.T) {
	t.Parallel()
	var heard ledger
	n := start(t, shortGame, heard.listen)
	session, token := n.client().Join(shortGame, client.Options{}), n.guest()
	n.untilAll(client.Playing, session)
	n.Drain()
	n.until("a refusal", func() bool {
		_, refusal := post[api.Ticket](t.Context(), n, api.PathQueue, token, api.Request{Game: match.GameOf(shortGame)})
		return refusal != nil && refusal.Passing()
	}, session)
	n.awaitStop(session)
	n.untilAll(client.Ended, session)
	if result, found := heard.results.Load(session.Header().ID); !found || result.(server.Result).Ending != match.Finished {
		t.Errorf("got %+v", result)
	}
}

func TestPanicInARestoreIsNotQuotedToPlayers(t *testing.T) {
	t.Parallel()
	var heard ledger
	n := start(t, longGame)
	session := n.client().Join(longGame, client.Options{})
	n.playOn(session)
	game := arena.Game(3600 * arena.TickRate)
	game.Init = func(*arena.World, *sim.Setup) { panic("the ace is on top") }
	n = n.restart(arena.Rules(game), heard.listen)
	if result := heard.await(n, session.Header().ID); result.Reason != "it could not be resumed: the rules panicked" {
		t.Errorf("the reason, which the replay holds too, is %q", result.Reason)
	}
}
