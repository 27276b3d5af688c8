package main

import (
	"bufio"
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"os/signal"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/prometheus/procfs"

	"github.com/tickwell/tickwell/bench/internal/child"
	"github.com/tickwell/tickwell/server"
)

const memoryCap = 1 << 30

// borrowTLS uses httptest's certificate, which is for 127.0.0.1.
func borrowTLS() (serving, trusting *tls.Config) {
	lender := httptest.NewTLSServer(nil)
	lender.Close()
	return &tls.Config{Certificates: lender.TLS.Certificates}, lender.Client().Transport.(*http.Transport).TLSClientConfig
}

// serve is the child. Its limits are the defaults, but it waits less for players and for stuck rules.
func serve(dataDir string, secure bool) error {
	config := server.Config{
		Games: allGames(), Relay: &server.Relay{TickRate: 30, Teams: []int{50, 50}}, Addr: "127.0.0.1:0", DataDir: dataDir,
		FillAfter: 50 * time.Millisecond, StuckAfter: time.Second, SpectatorDelay: -1, Log: slog.New(slog.NewTextHandler(os.Stderr, nil)),
	}
	if secure {
		config.TLS, _ = borrowTLS()
	}
	node, err := server.Listen(config)
	if err != nil {
		return err
	}
	fmt.Println(node.URL())
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	return node.Run(ctx)
}

// target is a server that this process has started.
type target struct {
	url, address, dataDir string
	trust                 *tls.Config
	command               *exec.Cmd
	process               *child.Process
	log                   bytes.Buffer
	peak                  chan int64
}

func startServer(secure bool, descriptors int) (*target, error) {
	self, selfErr := os.Executable()
	core, _, coresErr := child.TwoCores()
	dataDir, dirErr := os.MkdirTemp("", "tickwell-unruly")
	if err := errors.Join(selfErr, coresErr, dirErr); err != nil {
		return nil, err
	}
	limits := []string{"--data=" + strconv.Itoa(memoryCap)}
	if descriptors > 0 {
		limits = append(limits, "--nofile="+strconv.Itoa(descriptors))
	}
	started := &target{dataDir: dataDir, command: exec.Command("prlimit", append(limits, self, "-serve", dataDir, "-tls="+strconv.FormatBool(secure))...)}
	_, started.trust = borrowTLS()
	started.command.Stderr = &started.log
	output, err := started.command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if started.process, err = child.Start(started.command, core); err != nil {
		return nil, err
	}
	started.peak = make(chan int64, 1)
	go started.watchMemory()
	line, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		return nil, fmt.Errorf("the server did not start: %s", started.stop().crash)
	}
	started.url = strings.TrimSpace(line)
	_, started.address, _ = strings.Cut(started.url, "://")
	return started, nil
}

// watchMemory looks while the server lives, since its rusage would count this process's memory too.
func (t *target) watchMemory() {
	var peak uint64
	defer func() { t.peak <- int64(peak) }()
	for entry, err := procfs.NewProc(t.command.Process.Pid); err == nil; time.Sleep(20 * time.Millisecond) {
		var status procfs.ProcStatus
		status, err = entry.NewStatus()
		peak = max(peak, status.VmHWM)
	}
}

// account is what a server used and said.
type account struct {
	peak   int64
	said   []string
	warned bool
	crash  string
}

var (
	logLine   = regexp.MustCompile(`(?m)^time=\S+ level=(\w+) msg=(".*?"|\S+)(.*)$`)
	crashLine = regexp.MustCompile(`(?m)^(fatal error|panic|runtime): .*$`)
)

func (t *target) stop() (told account) {
	defer os.RemoveAll(t.dataDir)
	_ = t.command.Process.Signal(syscall.SIGTERM)
	select {
	case <-t.process.Exited():
	case <-time.After(10 * time.Second):
		t.process.Stop()
		told.crash = "it did not stop when it was asked to"
	}
	told.peak = <-t.peak
	if crash := crashLine.FindString(t.log.String()); crash != "" {
		told.crash = crash
	}
	var firsts [][]string
	times := map[string]int{}
	for _, parts := range logLine.FindAllStringSubmatch(t.log.String(), -1) {
		level, message := parts[1], parts[2]
		// A slow disk explains no lost frame.
		told.warned = told.warned || (level != "INFO" && !strings.Contains(message, "journal"))
		if level == "INFO" && message != "counted" {
			continue
		}
		if times[message]++; times[message] == 1 {
			firsts = append(firsts, parts)
		}
	}
	for _, parts := range firsts {
		told.said = append(told.said, fmt.Sprintf("%dx %s %s%.140s", times[parts[2]], parts[1], parts[2], parts[3]))
	}
	return told
}
