package dev

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tickwell/tickwell/internal/build"
)

const (
	// greeting starts the line in which a game's serve gives its URL.
	greeting = "Play at "
	// startPatience is for a main that never gets as far as serving.
	startPatience = 30 * time.Second
	// lastWordsLimit keeps the start of a crash, which has its cause, in bytes.
	lastWordsLimit = 8 << 10
)

// serveDefaults make a match begin at once, and let in whoever comes later. The user's
// own variables go over them.
var serveDefaults = []string{"TICKWELL_FILL_AFTER=50ms", "TICKWELL_BACKFILL=12h", "TICKWELL_LOG_LEVEL=warn"}

// child is one run of the game's server. Its data folder is new, so it knows of no
// match from before.
type child struct {
	// id is this run's alone, and hash is its binary's.
	id, hash string
	url      *url.URL
	kill     func()
	// ended is closed once the process has, and failure is set.
	ended   chan struct{}
	failure error
}

// startChild returns once the server listens. It calls onError with each error that it logs of a match.
func (l *loop) startChild(ctx context.Context, draft *build.Draft, onError func(from *child, text string)) (*child, error) {
	data, err := os.MkdirTemp(l.scratch, "")
	if err != nil {
		return nil, err
	}
	life, kill := context.WithCancel(context.Background())
	started := &child{id: filepath.Base(data), hash: draft.ServerHash, kill: kill, ended: make(chan struct{})}
	// The secret stays, so players do too. Datagrams go straight to the server, so it is on the same host.
	command := exec.CommandContext(life, draft.Server, "serve", "--addr", net.JoinHostPort(l.host, "0"), "--data", data,
		"--secret-file", filepath.Join(l.scratch, "secret"), "--log-format", "text")
	command.Dir = l.workshop.Game()
	command.Env = slices.Concat(serveDefaults, []string{"TICKWELL_ADMIN_TOKEN_FILE=" + l.adminTokenFile()}, os.Environ())
	output, printed := io.Pipe()
	command.Stdout, command.Stderr, command.WaitDelay = printed, printed, time.Second
	// The server ends when this pipe does, even if this process is killed.
	if _, err = command.StdinPipe(); err == nil {
		err = command.Start()
	}
	if err != nil {
		kill()
		return nil, err
	}
	go func() {
		// Its ProcessState says how it ended.
		_ = command.Wait()
		_ = printed.Close()
	}()
	listening := make(chan struct{})
	go func() {
		defer close(started.ended)
		lastWords := started.read(output, l.Output, listening, onError)
		started.failure = fmt.Errorf("%s\n%s", lastWords, command.ProcessState)
		_ = os.RemoveAll(data)
	}()

	select {
	case <-listening:
		return started, nil
	case <-started.ended:
		err = started.failure
	case <-ctx.Done():
		err = ctx.Err()
	case <-time.After(startPatience):
		err = fmt.Errorf("it did not start to serve within %s; its main must call app.Main", startPatience)
	}
	started.stop()
	return nil, err
}

// read passes on what the server prints, and returns the start of that, or of its crash.
func (c *child) read(output io.Reader, terminal io.Writer, listening chan<- struct{}, onError func(*child, string)) string {
	var lastWords strings.Builder
	for lines := bufio.NewReader(output); ; {
		line, err := lines.ReadString('\n')
		if address, greets := strings.CutPrefix(line, greeting); greets && c.url == nil {
			if c.url, _ = url.Parse(strings.TrimSpace(address)); c.url != nil {
				close(listening)
				continue
			}
		}
		// Every build makes the journal late, and no server here is restored from one.
		if strings.Contains(line, " unsaved_bytes=") && err == nil {
			continue
		}
		fmt.Fprint(terminal, line)
		if _, entry, found := strings.Cut(line, " level=ERROR "); found && strings.Contains(entry, " match=") {
			// A stack is one quoted value in the log.
			line = strings.NewReplacer(`\n`, "\n", `\t`, "\t").Replace(entry)
			onError(c, line)
		}
		if strings.HasPrefix(line, "panic: ") || strings.HasPrefix(line, "fatal error: ") {
			lastWords.Reset()
		}
		lastWords.WriteString(line[:min(len(line), lastWordsLimit-lastWords.Len())])
		if err != nil {
			return strings.TrimSpace(lastWords.String())
		}
	}
}

// stop may be called on nil, and more than once.
func (c *child) stop() {
	if c != nil {
		c.kill()
		<-c.ended
	}
}

// runs reports whether this is a draft's server, and still running. It may be called on nil.
func (c *child) runs(draft *build.Draft) bool {
	if c == nil {
		return false
	}
	select {
	case <-c.ended:
		return false
	default:
		return c.hash == draft.ServerHash
	}
}
