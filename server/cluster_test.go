package server_test

import (
	"bytes"
	"crypto/tls"
	"encoding/pem"
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nkeys"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/internal/natstest"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/api"
	"github.com/tickwell/tickwell/server"
)

// through joins nodes that share a secret.
func through(t *testing.T, broker *natstest.Server) func(*server.Config) {
	secret := filepath.Join(t.TempDir(), "secret")
	return func(config *server.Config) {
		config.Cluster.NATS, config.SecretFile, config.Players.Backfill = broker.ClientURL(), secret, -1
		config.Cluster.DeadAfter = 2 * time.Second
	}
}

func TestAnyNodeAnswersAndNATSSeesNothingInTheClear(t *testing.T) {
	t.Parallel()
	broker := natstest.Start(t)
	watcher, err := nats.Connect(broker.ClientURL())
	if err != nil {
		t.Fatal(err)
	}
	defer watcher.Close()
	var mutex sync.Mutex
	var seen []byte
	_, _ = watcher.Subscribe(">", func(message *nats.Msg) {
		mutex.Lock()
		defer mutex.Unlock()
		seen = append(seen, message.Data...)
	})
	var heard ledger
	joined := through(t, broker)
	nodes := []*node{start(t, shortGame, joined, heard.listen, waitLong), start(t, shortGame, joined, heard.listen, waitLong)}
	awaitNodes(nodes...)

	var cores []*client.Client
	var sessions []*client.Session
	for i := range 4 {
		cores = append(cores, nodes[i%2].client())
		cores[i].SetProfile(client.Profile{Name: "Plain Text"})
		transport := []client.Transport{client.WebSocket, client.WebSocket, client.UDP, client.WebTransport}[i]
		sessions = append(sessions, cores[i].Join(shortGame, client.Options{Transport: transport}))
	}
	nodes[0].untilAll(client.Ended, sessions...)
	id := sessions[0].Header().ID
	if result := heard.await(nodes[0], id); len(result.Players) != 4 || heard.offers.Load() != 1 {
		t.Errorf("got %+v, %d times", result, heard.offers.Load())
	}
	nodes[0].stop()
	nodes[1].stop()
	if _, refusal := start(t, shortGame, joined).replay(id, cores[0].Token); refusal != nil {
		t.Errorf("the replay, from a node that has never seen the match: %v", refusal)
	}
	secret, _ := os.ReadFile(nodes[0].config.SecretFile)
	mutex.Lock()
	defer mutex.Unlock()
	for _, hidden := range []string{strings.TrimSpace(string(secret)), cores[0].Token, "Plain Text", fmt.Sprint(sessions[0].Header().Seed)} {
		if bytes.Contains(seen, []byte(hidden)) || len(seen) < 1000 {
			t.Errorf("among its %d bytes, NATS saw %q", len(seen), hidden)
		}
	}
}

func TestRoomsGoToTheLeastLoadedAndMoveWithTheirContent(t *testing.T) {
	t.Parallel()
	joined, rules := through(t, natstest.Start(t)), withBonus("1")
	first := start(t, rules, joined)
	session := first.client().Join(rules, client.Options{})
	first.playOn(session)
	second := start(t, withBonus("2"), joined)
	awaitNodes(first, second)
	if ticket := first.ticket(first.guest(), api.Request{Game: relayGame}); ticket.WebSocket != "ws"+strings.TrimPrefix(second.URL(), "http")+api.PathPlay {
		t.Errorf("the second room is at %s", ticket.WebSocket)
	}

	core := second.client()
	visitor := core.Join(rules, client.Options{Match: session.Header().ID, Transport: client.UDP})
	second.playOn(visitor)
	// With no drain and no hand-over, the content can only come from JetStream.
	first.stop()
	second.awaitMove(visitor)
	if visitor.Stats().Rewound > 0 {
		t.Errorf("a node that was stopped lost frames: %+v", visitor.Stats())
	}
}

func TestMatchesPlayOnWhileNATSIsDownAndResultsWaitForIt(t *testing.T) {
	t.Parallel()
	var heard ledger
	broker := natstest.Start(t)
	joined := through(t, broker)
	nodes := []*node{start(t, shortGame, joined, heard.listen), start(t, shortGame, joined, heard.listen)}
	awaitNodes(nodes...)
	before := nodes[0].client().Join(shortGame, client.Options{})
	nodes[0].untilAll(client.Playing, before)
	broker.Stop()
	during := nodes[1].client().Join(shortGame, client.Options{Transport: client.UDP})
	nodes[0].untilAll(client.Ended, before, during)
	if heard.offers.Load() > 0 || len(nodes[0].Nodes()) != 2 {
		t.Errorf("%d results came before their fenced append, and the nodes are %v", heard.offers.Load(), nodes[0].Nodes())
	}
	broker.Restart()
	for _, session := range []*client.Session{before, during} {
		if result := heard.await(nodes[0], session.Header().ID); result.Outcome != *session.Outcome() || result.Ending != match.Finished {
			t.Errorf("got %+v", result)
		}
	}
}

func TestClustersRecordIsKeptByAServerThatWasStartedWithoutNATS(t *testing.T) {
	t.Parallel()
	n := start(t, longGame, through(t, natstest.Start(t)))
	n.playOn(n.client().Join(longGame, client.Options{}))
	n.until("the append", func() bool { return len(n.inRecords(".shared")) > 0 })
	alone := n.restart(longGame)
	if alone.guest(); alone.records() != 1 {
		t.Errorf("%d records are left", alone.records())
	}
}

func TestOrphanWhoseRulesNoNodeHasIsAborted(t *testing.T) {
	t.Parallel()
	var heard ledger
	joined := through(t, natstest.Start(t))
	old := start(t, longGame, joined)
	session := old.client().Join(longGame, client.Options{})
	old.playOn(session)
	old.stop()
	next := old.restart(withVersion("next", 1000), joined, heard.listen, func(config *server.Config) { config.Cluster.DeadAfter = 100 * time.Millisecond })
	if result := heard.await(next, session.Header().ID, session); result.Ending != match.Aborted || result.Tick < session.Stats().Confirmed {
		t.Errorf("got %+v", result)
	}
}

func TestNodeNeedsTheSecretAndNATSsCredentialsAndCertificate(t *testing.T) {
	t.Parallel()
	lender, dir := httptest.NewTLSServer(nil), t.TempDir()
	lender.Close()
	user, _ := nkeys.CreateUser()
	public, _ := user.PublicKey()
	seed, _ := user.Seed()
	broker := natstest.Start(t, func(options *natsserver.Options) {
		options.TLSConfig, options.TLSTimeout, options.AuthTimeout = &tls.Config{Certificates: lender.TLS.Certificates}, patience.Seconds(), patience.Seconds()
		options.Nkeys = []*natsserver.NkeyUser{{Nkey: public}}
	})
	authority, credentials := filepath.Join(dir, "ca.pem"), filepath.Join(dir, "node.creds")
	_ = os.WriteFile(authority, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw}), 0o600)
	_ = os.WriteFile(credentials, append(seed, '\n'), 0o600)
	n := start(t, shortGame, through(t, broker), func(config *server.Config) {
		config.Cluster.CAFile, config.Cluster.Credentials = authority, credentials
	})

	for complaint, spoil := range map[string]func(*server.Config){
		"secret is not the cluster's": func(config *server.Config) { config.SecretFile = "" },
		"Authorization Violation":     func(config *server.Config) { config.Cluster.Credentials = "" },
		"unknown authority":           func(config *server.Config) { config.Cluster.CAFile = "" },
		"its own public URL":          func(config *server.Config) { config.Addr = ":0" },
		"URL is malformed":            func(config *server.Config) { config.Cluster.NATS = "nats://user:hidden@127.0.0.1:port" },
	} {
		config := n.config
		config.DataDir = t.TempDir()
		spoil(&config)
		if _, err := server.Listen(config); err == nil || !strings.Contains(err.Error(), complaint) || strings.Contains(err.Error(), "hidden") {
			t.Errorf("wanted %q, and got %v", complaint, err)
		}
	}
}
