package main

import (
	"encoding/binary"
	"fmt"
	"log"
	"math/rand/v2"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tickwell/tickwell/bench/internal/load"
	"github.com/tickwell/tickwell/bench/internal/peer"
	"github.com/tickwell/tickwell/bench/internal/toolchain"
	"github.com/tickwell/tickwell/bench/internal/workload"
	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/client/native"
	"github.com/tickwell/tickwell/internal/swarm"
	"github.com/tickwell/tickwell/server"
	"github.com/tickwell/tickwell/sim"
)

// lossyHost sends its UDP across the link.
type lossyHost struct {
	client.Host
	link *link
}

func (h lossyHost) Dial(transport client.Transport, address string) client.Socket {
	if transport != client.UDP {
		log.Fatal("a Tickwell client fell back to WebSocket, which does not cross the link")
	}
	proxied, err := h.link.proxy(address)
	if err != nil {
		log.Fatal(err)
	}
	return h.Host.Dial(transport, proxied)
}

func playTickwell(link *link, until time.Time) ([][]time.Time, error) {
	url, stop, err := toolchain.Serve(server.Config{Relay: &server.Relay{TickRate: workload.TickRate, Teams: []int{workload.Seats}}})
	if err != nil {
		return nil, err
	}
	defer stop()
	host := lossyHost{Host: native.NewHost(native.Options{}), link: link}
	epoch, arrivals := time.Now().Add(-host.Now()), make([][]time.Time, players)
	var sessions []*client.Session
	for player := range arrivals {
		onArrival := func(newest sim.Tick, arrived time.Duration) {
			for len(arrivals[player]) < int(newest) {
				arrivals[player] = append(arrivals[player], epoch.Add(arrived))
			}
		}
		sessions = append(sessions, swarm.RelayLoad(client.New(host, url), client.Options{Transport: client.UDP, OnArrival: onArrival}))
	}
	// They update as a game would, for each picture.
	for picture := time.Tick(time.Second / 60); (<-picture).Before(until); {
		for _, session := range sessions {
			if session.Update(); session.Err() != nil {
				return nil, session.Err()
			}
		}
	}
	return arrivals, nil
}

func playKCP(shards int) func(*link, time.Time) ([][]time.Time, error) {
	return func(link *link, until time.Time) ([][]time.Time, error) {
		address, err := workload.FreeAddress()
		if err != nil {
			return nil, err
		}
		go func() { log.Fatal(peer.ServeKCPWithFEC(address, shards)) }()
		arrivals := make([][]time.Time, players)
		var playing errgroup.Group
		for player := range arrivals {
			playing.Go(func() (err error) {
				time.Sleep(time.Second + rand.N(workload.Tick))
				arrivals[player], err = playOneKCP(link, address, shards, until)
				return err
			})
		}
		return arrivals, playing.Wait()
	}
}

func playOneKCP(link *link, address string, shards int, until time.Time) (arrivals []time.Time, err error) {
	proxied, err := link.proxy(address)
	if err != nil {
		return nil, err
	}
	session, err := load.OpenKCP(proxied, shards)
	if err != nil {
		return nil, err
	}
	defer session.Close()
	_ = session.SetDeadline(until)
	go func() {
		for range time.Tick(workload.Tick) {
			if _, err := session.Write(binary.LittleEndian.AppendUint32(nil, rand.Uint32())); err != nil {
				return
			}
		}
	}()
	for frame := make([]byte, workload.MaxMessageSize); ; arrivals = append(arrivals, time.Now()) {
		if _, err := session.Read(frame); err != nil && time.Now().Before(until) {
			return nil, fmt.Errorf("kcp-go: %w", err)
		} else if err != nil {
			return arrivals, nil
		}
	}
}
