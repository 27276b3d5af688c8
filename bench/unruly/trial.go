package main

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/client/native"
	"github.com/tickwell/tickwell/internal/swarm"
)

const (
	honestPlayers     = 48
	newcomersPatience = 3 * time.Second
)

// trial is one way to misbehave.
type trial struct {
	name      string
	misbehave func(*rogue)
	secure    bool
	// descriptors, if set, is the server's limit.
	descriptors int
}

var trials = []trial{
	{name: "nothing", misbehave: func(*rogue) {}},
	{name: "half-sent headers", misbehave: halfHeaders},
	{name: "bodies that never come", misbehave: missingBodies},
	{name: "half-sent TLS handshakes", misbehave: halfHandshakes, secure: true},
	{name: "flood of TLS handshakes", misbehave: handshakes, secure: true},
	{name: "WebSockets with no hello", misbehave: muteWebSockets},
	{name: "links that dribble or never read", misbehave: stalledLinks},
	{name: "QUIC with no hello, and streams", misbehave: muteSessions},
	{name: "out of descriptors", misbehave: muteWebSockets, descriptors: 512},
	{name: "forged datagrams and hellos", misbehave: forgedDatagrams},
	{name: "sealed datagrams", misbehave: sealedDatagrams},
	{name: "UDP reconnects, big world", misbehave: reconnects},
	{name: "WebSocket messages and pings", misbehave: tinyFrames},
	{name: "JSON", misbehave: deepJSON},
	{name: "commands", misbehave: commands},
	{name: "false claims, big world", misbehave: falseClaims},
	{name: "repair requests, big world", misbehave: repairs},
	{name: "inputs from the future and past", misbehave: untimelyInputs},
	{name: "others' and reused tickets", misbehave: wrongTickets},
	{name: "sign-ins", misbehave: signIns},
	{name: "joins and resumes", misbehave: joinsAndResumes},
	{name: "room creation", misbehave: newRooms},
	{name: "replay downloads", misbehave: downloads},
	{name: "rules that panic", misbehave: playing(inInit, inStep, inBot, inVisible, inVerify)},
	{name: "rules that are slow", misbehave: playing(slow)},
	{name: "rules that never return", misbehave: playing(stuck)},
}

func (t trial) isAmong(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(t.name, word) })
}

type outcome struct {
	honest swarm.Report
	// newcomer is how long a player who came half way through took to play, or 0.
	newcomer time.Duration
	account
}

func (t trial) run(ctx context.Context, length time.Duration) (got outcome, err error) {
	target, err := startServer(t.secure, t.descriptors)
	if err != nil {
		return got, err
	}
	ctx, cancel := context.WithCancel(ctx)
	unruly := newRogue(ctx, target)
	var visiting sync.WaitGroup
	begin := func() {
		unruly.Go(func() { t.misbehave(unruly) })
		visiting.Go(func() {
			time.Sleep(length / 2)
			got.newcomer = target.timeToPlay()
		})
	}
	joined := 0
	got.honest, err = swarm.Run(ctx, swarm.Config{
		Host: target.newHost(), URL: target.url, Players: honestPlayers, Warmup: 300 * time.Millisecond, Duration: length, Progress: whenMeasuring(begin),
		Join: func(player *client.Client, options client.Options) *client.Session {
			joined++
			options.Transport = []client.Transport{client.UDP, client.WebSocket}[joined%2]
			return swarm.Thinking(honestGame)(player, options)
		},
	})
	visiting.Wait()
	cancel()
	got.account = target.stop()
	unruly.Wait()
	return got, err
}

// whenMeasuring is called when the swarm says that it has begun to.
type whenMeasuring func()

func (begin whenMeasuring) Write(line []byte) (int, error) {
	if string(line) == "measuring\n" {
		begin()
	}
	return len(line), nil
}

func (t *target) newHost() *native.Host { return native.NewHost(native.Options{TLS: t.trust}) }

func (t *target) timeToPlay() time.Duration {
	began := time.Now()
	session := client.New(t.newHost(), t.url).Join(honestGame, client.Options{Transport: client.WebSocket, Settings: []byte("apart")})
	defer session.Leave()
	for ; time.Since(began) < newcomersPatience; time.Sleep(5 * time.Millisecond) {
		if session.Update(); session.Phase() == client.Playing {
			return time.Since(began)
		}
	}
	return 0
}
