package app

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickwell/tickwell/internal/arena"
	"github.com/tickwell/tickwell/internal/cli"
	"github.com/tickwell/tickwell/internal/swarm"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/simtest"
)

var shortGame = arena.Game(2 * arena.TickRate)

func execute(ctx context.Context, stdout io.Writer, args ...string) (code int, stderr string) {
	var complaints strings.Builder
	root := rootCommand(Config{Games: []Game{shortGame}})
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(&complaints)
	root.SetContext(ctx)
	return cli.Run(root), complaints.String()
}

func run(t *testing.T, wantCode int, args ...string) (stdout, stderr string) {
	t.Helper()
	var printed strings.Builder
	code, stderr := execute(t.Context(), &printed, args...)
	if code != wantCode {
		t.Errorf("%q exits with %d: %s", args, code, stderr)
	}
	return printed.String(), stderr
}

func expectIn(t *testing.T, text string, pieces ...string) {
	t.Helper()
	for _, piece := range pieces {
		if !strings.Contains(text, piece) {
			t.Errorf("%q lacks %q", text, piece)
		}
	}
}

func TestBotsPlayAServedMatchWhoseReplayVerifies(t *testing.T) {
	data := t.TempDir()
	t.Setenv("TICKWELL_DATA", data)
	t.Setenv("TICKWELL_ADDR", "the flag wins")
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	greetings, stdout := io.Pipe()
	stopped := make(chan int)
	go func() {
		code, _ := execute(ctx, stdout, "serve", "--addr", "127.0.0.1:0", "--fill-after", "300ms")
		stdout.Close()
		stopped <- code
	}()
	greeting, _ := bufio.NewReader(greetings).ReadString('\n')
	url := strings.TrimSpace(greeting[strings.LastIndexByte(greeting, ' ')+1:])

	printed, _ := run(t, 0, "bots", "--url", url, "--players", "4", "--transport", "udp", "--mode", "lockstep", "--matches", "1", "--json")
	var report swarm.Report
	if json.Unmarshal([]byte(printed), &report) != nil || len(report.Results) == 0 || report.Desyncs+report.Dropped > 0 || report.FramesPerSecond == 0 {
		t.Fatalf("the bots printed %s", printed)
	}
	printed, _ = run(t, 0, "bots", "--url", url, "--players", "1", "--recorded", "--matches", "1")
	expectIn(t, printed, "finished at tick 60", "0 dropped")
	if stop(); <-stopped != 0 {
		t.Error("the server did not stop cleanly")
	}

	file := filepath.Join(data, "replays", report.Results[0].Match+".twreplay")
	printed, _ = run(t, 0, "replay", "verify", file)
	expectIn(t, printed, "all 60 ticks match")
	printed, _ = run(t, 0, "replay", "info", file)
	expectIn(t, printed, `"arena"`, "lockstep", "60 ticks at 30 Hz (2s)", `team 0: "Bot `, "finished at tick 60")
}

func TestReplayCommandsSayWhatIsWrongWithAFile(t *testing.T) {
	recorded := simtest.Play(simtest.Match{Rules: arena.Rules(arena.Game(900)), Mode: match.Lockstep}).Replay
	write := func(data []byte) string {
		file := filepath.Join(t.TempDir(), "match.twreplay")
		if err := os.WriteFile(file, data, 0o600); err != nil {
			t.Fatal(err)
		}
		return file
	}
	cut := write(recorded.Append(nil)[:6000])
	_, complaint := run(t, 1, "replay", "verify", cut)
	expectIn(t, complaint, "is cut short or damaged after tick", "up to there matches")
	printed, _ := run(t, 0, "replay", "info", cut)
	expectIn(t, printed, "cut short or damaged")

	ours := recorded.Header.Version
	recorded.Header.Version = "last-week"
	_, complaint = run(t, 1, "replay", "verify", write(recorded.Append(nil)))
	expectIn(t, complaint, "last-week", ours)
	_, complaint = run(t, 1, "replay", "info", write([]byte("hello")))
	expectIn(t, complaint, "not a Tickwell replay")
}

func TestSimPrintsItsFiguresAndNamesAFailingSeed(t *testing.T) {
	printed, _ := run(t, 0, "sim", "--seed", "5", "--matches", "3", "--mode", "state", "--rtt", "100ms", "--json")
	expectIn(t, printed, `"matches":3,`, `"desyncs":0,`, `"stuck":0,`, `"frame_delay_p99_ms":50,`, `"bytes_down_per_second":`)
	_, complaint := run(t, 1, "sim", "--seed", "7", "--loss", "0.9999")
	expectIn(t, complaint, "repeat it with --seed 7", "1 of 1 matches failed")
}

func TestMistakesGetOneClearLine(t *testing.T) {
	t.Setenv("TICKWELL_DATA", t.TempDir())
	busy, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer busy.Close()
	closed, _ := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	closed.Close()
	for line, want := range map[string]string{
		"serve --addr " + busy.Addr().String():        "choose another address",
		"serve --addr 8080":                           "missing port",
		"serve --prot 1":                              "unknown flag: --prot",
		"serve --mode fast":                           `the mode is "fast"`,
		"serve --fill-after 5":                        "missing unit",
		"serve --ticks-per-turn 31":                   "it can have 1 to 30",
		"serve --tls-cert x":                          "go together",
		"sever":                                       "Did you mean this? serve",
		"bots --url localhost:8080":                   "it should look like http://",
		"bots --transport tcp":                        "ws, udp or wt",
		"bots --url http://" + closed.Addr().String(): "cannot reach",
		"sim --loss 10":                               "write 10% as 0.1",
		"replay verify":                               "accepts 1 arg",
		"replay check":                                "unknown command",
	} {
		if _, complaint := run(t, 1, strings.Fields(line)...); strings.Count(strings.TrimPrefix(complaint, "joining 6 players\n"), "\n") != 1 || !strings.Contains(complaint, want) {
			t.Errorf("%s: got %q, want one line with %q", line, complaint, want)
		}
	}
	t.Setenv("TICKWELL_LOOPS", "many")
	_, complaint := run(t, 1, "serve")
	expectIn(t, complaint, "TICKWELL_LOOPS")
}
