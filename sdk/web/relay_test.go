package web_test

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	nats "github.com/nats-io/nats-server/v2/server"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/client/native"
	"github.com/tickwell/tickwell/match"
)

// goal is how many commands each player gives, two on each tick.
const goal = 200

func (p *project) signsInGathersAndVotes(t *testing.T) {
	p.run(t, "lobby.ts", p.startRelay(t, t.TempDir(), "--seats", "3", "--fill-after", "100ms").url, t.TempDir())
}

func (p *project) repairsAnOutvotedPlayer(t *testing.T) {
	p.run(t, "repair.ts", p.startRelay(t, t.TempDir(), "--seats", "3", "--fill-after", "50s").url)
}

// play runs players.ts, calls disturb after every twenty ticks, and returns the script's last line.
func (p *project) play(t *testing.T, url, room string, disturb func(count int)) (last string) {
	script := p.script(t, "players.ts", url, room, strconv.Itoa(goal))
	var complaints strings.Builder
	script.Stderr = &complaints
	output, err := script.StdoutPipe()
	check(t, err)
	check(t, script.Start())
	for lines, count := bufio.NewScanner(output), 1; lines.Scan(); count++ {
		if last = lines.Text(); last == "progress" {
			disturb(count)
		}
	}
	if err := script.Wait(); err != nil || !strings.HasPrefix(last, "hash") {
		t.Fatalf("players.ts: %v\n%s", err, complaints.String())
	}
	return last
}

func (p *project) sharesAMatchWithGo(t *testing.T) {
	server := p.startRelay(t, t.TempDir(), "--seats", "2", "--fill-after", "50s")
	front, fromGo := newProxy(t, server), make(chan string, 1)
	go func() { fromGo <- countInGo(t, server.url) }()
	fromScript := p.play(t, front.url, "quick", func(count int) {
		if count <= 3 {
			front.redirect(t, server)
		}
	})
	if want := <-fromGo; fromScript != want {
		t.Errorf("TypeScript ended with %q, and Go with %q", fromScript, want)
	}
}

// countInGo plays the rules of counting.ts.
func countInGo(t *testing.T, url string) string {
	var session *client.Session
	var hash uint32
	var sent, landed int
	mix := func(data []byte) {
		for _, each := range data {
			hash = hash*31 + uint32(each)
		}
	}
	step := func(frame *client.Frame) {
		for _, input := range frame.Inputs {
			mix(input)
		}
		for _, command := range frame.Commands {
			mix(command.Data)
		}
		// A command or a vote that is refused shows as a match that never ends.
		if landed += len(frame.Commands); landed == 2*goal {
			_ = session.Finish(1)
		}
		for stop := min(goal, sent+2); sent < stop; sent++ {
			_ = session.Command(binary.LittleEndian.AppendUint16(nil, uint16(sent)))
		}
		session.SetInput([]byte{byte(frame.Tick), 0xff, 0xfe})
	}
	session = client.New(native.NewHost(native.Options{}), url).Relay(match.Game{Name: "counting", Version: "1"},
		client.Options{OnFrame: step, Relay: client.RelayRules{Checksum: func() uint32 { return hash }}})
	defer session.Leave()
	for session.Phase() != client.Ended && session.Err() == nil && t.Context().Err() == nil {
		session.Update()
		time.Sleep(10 * time.Millisecond)
	}
	if session.Err() != nil {
		return session.Err().Error()
	}
	return fmt.Sprint("hash ", hash)
}

func (p *project) outlivesAKilledRelay(t *testing.T) {
	data := t.TempDir()
	server := p.startRelay(t, data, "--seats", "2")
	front := newProxy(t, server)
	p.play(t, front.url, "private", func(count int) {
		if signal := map[int]os.Signal{1: os.Kill, 2: os.Interrupt, 4: os.Kill}[count]; signal != nil {
			server.stop(signal)
			server = p.startRelay(t, data, "--seats", "2")
			front.redirect(t, server)
		}
	})
}

func (p *project) followsAMove(t *testing.T) {
	broker, err := nats.NewServer(&nats.Options{Host: "127.0.0.1", Port: nats.RANDOM_PORT, JetStream: true, StoreDir: t.TempDir(), NoSigs: true})
	check(t, err)
	broker.Start()
	t.Cleanup(func() {
		broker.Shutdown()
		broker.WaitForShutdown()
	})
	if !broker.ReadyForConnections(time.Minute) {
		t.Fatal("NATS did not start")
	}
	secret := filepath.Join(t.TempDir(), "secret")
	check(t, os.WriteFile(secret, []byte(strings.Repeat("5d", 32)), 0o600))
	start := func() relay {
		return p.startRelay(t, t.TempDir(), "--seats", "2", "--nats", broker.ClientURL(), "--secret-file", secret, "--dead-after", "10s")
	}
	first := start()
	front := newProxy(t, first)
	p.play(t, front.url, "private", func(count int) {
		if count == 1 {
			front.redirect(t, start())
			first.stop(syscall.SIGTERM)
		}
	})
}
