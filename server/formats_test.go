package server_test

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/internal/natstest"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/replay"
	"github.com/tickwell/tickwell/server"
	"github.com/tickwell/tickwell/sim"
)

// fixtureFacts is what a player knew when the fixture was taken.
type fixtureFacts struct {
	// Ended and Running are matches, and the player had played the second up to Tick.
	Ended, Running, URL string
	Tick                sim.Tick
	Checksum            uint32
}

type storedMessage struct {
	Subject string
	Data    []byte
}

var streamNames = []string{"kept", "log", "replay"}

// memoryHost keeps a client's identity.
type memoryHost struct {
	client.Host
	kept string
}

func (h *memoryHost) Keep(text string) { h.kept = text }
func (h *memoryHost) Kept() string     { return h.kept }

func readFixture(t *testing.T, path string, asJSON any) []byte {
	data, err := os.ReadFile(filepath.Join("testdata/format-1", path))
	if err == nil && asJSON != nil {
		err = json.Unmarshal(data, asJSON)
	}
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func copyOfDataFolder(t *testing.T) string {
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("testdata/format-1/node/data")); err != nil {
		t.Fatal(err)
	}
	return folder
}

func openJetStream(t *testing.T, broker *natstest.Server) jetstream.JetStream {
	conn, err := nats.Connect(broker.ClientURL())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(conn.Close)
	streams, _ := jetstream.New(conn)
	return streams
}

func TestFormat1ReplayVerifiesWithItsStoredContent(t *testing.T) {
	t.Parallel()
	var facts fixtureFacts
	readFixture(t, "node/facts.json", &facts)
	recorded, err := replay.Parse(readFixture(t, "node/data/replays/"+facts.Ended+".twreplay", nil))
	if err != nil {
		t.Fatal(err)
	}
	content, err := zip.OpenReader("testdata/format-1/node/data/content/" + recorded.Header.Content + ".zip")
	if err != nil {
		t.Fatal(err)
	}
	defer content.Close()
	final, err := recorded.Verify(frozenRules(t, content))
	if err != nil {
		t.Fatal(err)
	}
	world := final.World().(*frozenWorld)
	if got := fmt.Sprint(recorded.Players()[0].Name, " ", recorded.Summary.Outcome, final.Tick(), world.Shouted, world.Walked[0] > 0); got != "Ada finished at tick 12, won by team 1 12 7 true" {
		t.Errorf("got %s", got)
	}
}

func TestFormat1DataFolderResumesItsMatch(t *testing.T) {
	t.Parallel()
	expectOldPlayerBack(t, "node", func(config *server.Config) { config.DataDir = copyOfDataFolder(t) })
}

func TestFormat1ClusterResumesItsMatch(t *testing.T) {
	t.Parallel()
	broker := natstest.Start(t)
	streams := openJetStream(t, broker)
	for _, name := range streamNames {
		config := jetstream.StreamConfig{Name: "tickwell_" + name, Subjects: []string{"tickwell." + name + ".>"}, AllowDirect: true}
		if _, err := streams.CreateStream(t.Context(), config); err != nil {
			t.Fatal(err)
		}
	}
	var messages []storedMessage
	readFixture(t, "cluster/jetstream.json", &messages)
	for _, message := range messages {
		if _, err := streams.Publish(t.Context(), message.Subject, message.Data); err != nil {
			t.Fatal(err)
		}
	}
	expectOldPlayerBack(t, "cluster", func(config *server.Config) {
		config.Cluster.NATS, config.SecretFile = broker.ClientURL(), filepath.Join(copyOfDataFolder(t), "secret")
	})
}

// expectOldPlayerBack has the identity that a client kept lead to its seat, its frames and its replays.
func expectOldPlayerBack(t *testing.T, fixture string, adjust func(*server.Config)) {
	var facts fixtureFacts
	readFixture(t, fixture+"/facts.json", &facts)
	rules := frozenRules(t, frozenContent)
	n := start(t, rules, adjust)
	kept := strings.Replace(string(readFixture(t, fixture+"/identity.json", nil)), facts.URL, n.URL(), 1)
	core := client.New(&memoryHost{Host: n.host, kept: kept}, n.URL())
	options, interrupted := core.Interrupted()
	if !interrupted || options.Match != facts.Running {
		t.Fatalf("the client would go back to %+v", options)
	}
	session := core.Join(rules, options)
	n.until("new frames", func() bool { return session.Stats().Confirmed > facts.Tick+2 || session.Err() != nil }, session)
	if session.Err() != nil || session.Stats().Desyncs > 0 || session.Players()[session.Seat()].Name != "Ada" {
		t.Fatalf("the session has %v and %+v", session.Err(), session.Stats())
	}
	session.Leave()
	for id, ending := range map[string]match.Ending{facts.Ended: match.Finished, facts.Running: match.Abandoned} {
		recorded, refusal := n.replay(id, core.Token)
		if refusal != nil {
			t.Fatal(refusal)
		}
		if final, err := recorded.Verify(rules); err != nil || recorded.Summary.Ending != ending || final.World().(*frozenWorld).Shouted != 7 {
			t.Errorf("the replay is %v: %v", recorded.Summary, err)
		}
		// The newest frames were only in the journal's segment, or the node's log.
		for frame := range recorded.Frames() {
			if frame.Tick == facts.Tick && frame.Checksum != facts.Checksum {
				t.Errorf("tick %d is not as the player saw it", frame.Tick)
			}
		}
	}
}

func TestNewerDataFolderIsRefusedAndLeftAlone(t *testing.T) {
	t.Parallel()
	folder := copyOfDataFolder(t)
	if err := os.WriteFile(filepath.Join(folder, "format"), []byte("2\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	listing := func() map[string]string {
		found := map[string]string{}
		_ = filepath.WalkDir(folder, func(path string, _ fs.DirEntry, _ error) error {
			data, _ := os.ReadFile(path)
			found[path] = string(data)
			return nil
		})
		return found
	}
	before := listing()
	_, err := server.Listen(server.Config{Games: []*sim.Rules{shortGame}, Addr: "127.0.0.1:0", DataDir: folder})
	if !strings.Contains(fmt.Sprint(err), `has format "2" and this program reads format 1`) || !maps.Equal(listing(), before) {
		t.Errorf("got %v, or the folder has changed", err)
	}
}

func TestNewerIdentityIsNotWrittenOver(t *testing.T) {
	t.Parallel()
	const newer = `{"Format":2,"Token":["another shape"]}`
	n := start(t, shortGame)
	host := &memoryHost{Host: n.host, kept: newer}
	n.untilAll(client.Playing, client.New(host, n.URL()).Join(shortGame, client.Options{}))
	if host.kept != newer {
		t.Errorf("it is now %s", host.kept)
	}
}
