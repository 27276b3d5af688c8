// Command state compares the bytes that state sync sends to a player: Tickwell and Colyseus, both over
// WebSocket at 20 sends a second.
//
// In rooms of six, six tanks move diagonally and each turns on 10% of ticks; 12 shells fly and one is replaced
// every 2 ticks; positions are 16-bit; one tank's health changes each second. Players reach both servers
// through the same proxy, which counts the TCP payload, and so the WebSocket framing too.
package main

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"net"
	"os/exec"
	"strings"
	"sync/atomic"
	"time"

	"github.com/gobwas/ws/wsutil"

	"github.com/tickwell/tickwell/bench/internal/load"
	"github.com/tickwell/tickwell/bench/internal/toolchain"
	"github.com/tickwell/tickwell/bench/internal/workload"
	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/client/native"
	"github.com/tickwell/tickwell/internal/swarm"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/server"
	"github.com/tickwell/tickwell/sim"
)

const (
	players = 4 * workload.Seats
	// warmup is long enough for tick numbers to take the two bytes that they do for most of a match.
	warmup = 8 * time.Second
)

// meter counts what a server sends to its players.
type meter struct {
	bytes, updates atomic.Int64
}

func (m *meter) Write(data []byte) (int, error) {
	m.bytes.Add(int64(len(data)))
	return len(data), nil
}

func (m *meter) proxy(server string) (string, error) {
	listener, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			if far, err := net.Dial("tcp4", server); err == nil {
				go func() { _, _ = io.Copy(far, near) }()
				go func() { _, _ = io.Copy(io.MultiWriter(near, m), far) }()
			}
		}
	}()
	return listener.Addr().String(), nil
}

func main() {
	duration := flag.Duration("duration", 30*time.Second, "how long to measure")
	flag.Parse()
	if err := compare(*duration); err != nil {
		log.Fatal(err)
	}
}

func compare(duration time.Duration) error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	var ours, theirs meter
	stopColyseus, err := playColyseus(ctx, &theirs)
	if err != nil {
		return err
	}
	defer stopColyseus()
	stopTickwell, err := playTickwell(ctx, &ours)
	if err != nil {
		return err
	}
	defer stopTickwell()
	time.Sleep(warmup)
	for _, counted := range []*meter{&ours, &theirs} {
		counted.bytes.Store(0)
		counted.updates.Store(0)
	}
	time.Sleep(duration)
	if ours.bytes.Load() == 0 || theirs.bytes.Load() == 0 {
		return errors.New("a server sent nothing through its proxy")
	}
	perPlayer := func(count *atomic.Int64) float64 { return float64(count.Load()) / players / duration.Seconds() }
	fmt.Printf("tickwell  %6.0f bytes/s in %.1f updates/s\n", perPlayer(&ours.bytes), perPlayer(&ours.updates))
	fmt.Printf("colyseus  %6.0f bytes/s in %.1f updates/s\n", perPlayer(&theirs.bytes), perPlayer(&theirs.updates))
	fmt.Printf("tickwell sends %.1fx fewer bytes\n", perPlayer(&theirs.bytes)/perPlayer(&ours.bytes))
	return nil
}

func playTickwell(ctx context.Context, counted *meter) (stop func(), err error) {
	rules, err := game.Compile(nil)
	if err != nil {
		return nil, err
	}
	url, stop, err := toolchain.Serve(server.Config{Games: []*sim.Rules{rules}, Mode: match.State})
	if err != nil {
		return nil, err
	}
	address, err := counted.proxy(strings.TrimPrefix(url, "http://"))
	if err != nil {
		stop()
		return nil, err
	}
	join := func(player *client.Client, options client.Options) *client.Session {
		options.Transport = client.WebSocket
		options.OnArrival = func(sim.Tick, time.Duration) { counted.updates.Add(1) }
		return swarm.Thinking(rules)(player, options)
	}
	go func() {
		config := swarm.Config{Host: native.NewHost(native.Options{}), URL: "http://" + address, Players: players, Join: join}
		config.Duration, config.Progress = 24*time.Hour, io.Discard
		if _, err := swarm.Run(ctx, config); err != nil {
			log.Fatal(err)
		}
	}()
	return stop, nil
}

func playColyseus(ctx context.Context, counted *meter) (stop func(), err error) {
	address, stop, err := startColyseus(ctx)
	if err != nil {
		return nil, err
	}
	address, err = counted.proxy(address)
	for joined := 0; joined < players && err == nil; joined++ {
		err = joinColyseus(ctx, address, counted)
	}
	if err != nil {
		stop()
	}
	return stop, err
}

func joinColyseus(ctx context.Context, address string, counted *meter) error {
	conn, unread, err := load.JoinColyseus(ctx, address, "state")
	if err != nil {
		return err
	}
	go func() {
		socket := struct {
			io.Reader
			io.Writer
		}{io.MultiReader(unread, conn), conn}
		for _, err := wsutil.ReadServerBinary(socket); err == nil; _, err = wsutil.ReadServerBinary(socket) {
			counted.updates.Add(1)
		}
	}()
	return nil
}

func startColyseus(ctx context.Context) (address string, stop func(), err error) {
	dir, err := toolchain.BenchDir(ctx)
	if err != nil {
		return "", nil, err
	}
	node, _, nodeErr := toolchain.Colyseus(ctx, dir)
	address, err = workload.FreeAddress()
	if err = errors.Join(nodeErr, err); err != nil {
		return "", nil, err
	}
	command := exec.CommandContext(ctx, node, "colyseus/state.js", address)
	command.Dir, command.Stderr = dir, log.Writer()
	printed, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		return "", nil, err
	}
	if _, err := bufio.NewReader(printed).ReadString('\n'); err != nil {
		return "", nil, fmt.Errorf("colyseus/state.js did not start: %w", command.Wait())
	}
	return address, func() { _, _ = command.Process.Kill(), command.Wait() }, nil
}
