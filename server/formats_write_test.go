package server_test

import (
	"encoding/json"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/internal/files"
	"github.com/tickwell/tickwell/internal/natstest"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/api"
	"github.com/tickwell/tickwell/server"
	"github.com/tickwell/tickwell/server/internal/auth"
	"github.com/tickwell/tickwell/sim"
)

var newFixtures = flag.String("fixtures", "", "a new folder, in which to write today's formats")

const fixtureSecret = "NOT-A-SECRET-ONLY-FOR-TESTS-OF-STORED-FORMATS"

func TestWriteFixtures(t *testing.T) {
	if *newFixtures == "" {
		t.Skip("it needs -fixtures")
	}
	broker := natstest.Start(t)
	t.Run("data folder", func(t *testing.T) {
		recordFixture(t, filepath.Join(*newFixtures, "node"), func(*server.Config) {}, func(n *node, folder string) error {
			copied := filepath.Join(folder, "data")
			err := os.CopyFS(copied, os.DirFS(n.config.DataDir))
			// It is of no use to another process.
			return errors.Join(err, os.RemoveAll(filepath.Join(copied, "peer")), os.WriteFile(filepath.Join(copied, "admin-token"), []byte(fixtureSecret+"\n"), 0o600))
		})
	})
	t.Run("cluster", func(t *testing.T) {
		join := func(config *server.Config) { config.Cluster.NATS = broker.ClientURL() }
		recordFixture(t, filepath.Join(*newFixtures, "cluster"), join, func(_ *node, folder string) error {
			time.Sleep(time.Second) // The log is shipped a little after its frames.
			return writeJSON(filepath.Join(folder, "jetstream.json"), dumpStreams(t, broker))
		})
	})
}

// recordFixture plays one match to its end and another past its first snapshot, and then calls save.
func recordFixture(t *testing.T, folder string, adjust func(*server.Config), save func(n *node, folder string) error) {
	rules := frozenRules(t, frozenContent)
	n := start(t, rules, adjust, func(config *server.Config) {
		config.Loops = 1
		_ = os.WriteFile(filepath.Join(config.DataDir, "secret"), []byte(fixtureSecret+"\n"), 0o600)
	})
	// The token must outlast the tests.
	issuer := auth.New([]byte(fixtureSecret))
	issuer.Now = func() time.Time { return time.Date(2200, time.January, 1, 0, 0, 0, 0, time.UTC) }
	host := &memoryHost{Host: n.host}
	core := client.New(host, n.URL())
	core.Token = issuer.Token(api.Account{ID: "ada", Profile: api.Profile{Name: "Ada"}})
	play := func(settings string) *client.Session {
		session := core.Join(rules, client.Options{Mode: match.Lockstep, Settings: []byte(settings)})
		session.SetInput(sim.AppendInput(nil, rules, frozenInput{Pace: 2}))
		n.untilAll(client.Playing, session)
		_ = session.Command(sim.AppendCommand(nil, rules, frozenShout{Loudness: 7}))
		return session
	}
	ended := play("short")
	n.untilAll(client.Ended, ended)
	_, _ = n.replay(ended.Header().ID, core.Token)
	running := play("")
	n.until("a snapshot", func() bool { return running.Stats().Confirmed > 112 }, running)
	facts := fixtureFacts{
		Ended: ended.Header().ID, Running: running.Header().ID, URL: n.URL(), Tick: running.Stats().Confirmed, Checksum: running.Stats().Checksum,
	}
	err := errors.Join(writeJSON(filepath.Join(folder, "facts.json"), facts), files.WriteWhole(filepath.Join(folder, "identity.json"), []byte(host.kept)))
	if err := errors.Join(err, save(n, folder)); err != nil {
		t.Fatal(err)
	}
}

func dumpStreams(t *testing.T, broker *natstest.Server) (messages []storedMessage) {
	streams := openJetStream(t, broker)
	for _, name := range streamNames {
		stream, err := streams.Stream(t.Context(), server.DefaultClusterName+"_"+name)
		if err != nil {
			t.Fatal(err)
		}
		for sequence := range stream.CachedInfo().State.LastSeq {
			if message, err := stream.GetMsg(t.Context(), sequence+1); err == nil {
				messages = append(messages, storedMessage{Subject: message.Subject, Data: message.Data})
			} else if !errors.Is(err, jetstream.ErrMsgNotFound) {
				t.Fatal(err)
			}
		}
	}
	return messages
}

func writeJSON(path string, value any) error {
	text, err := json.Marshal(value)
	return errors.Join(err, files.WriteWhole(path, append(text, '\n')))
}
