package main

import (
	"math"
	"time"

	"github.com/tickwell/tickwell/bench/internal/floor"
	"github.com/tickwell/tickwell/bench/internal/load"
	"github.com/tickwell/tickwell/bench/internal/peer"
	"github.com/tickwell/tickwell/bench/internal/workload"
)

// program says what has to be built or installed to run a server.
type program int

const (
	thisProgram program = iota
	tickwellProgram
	tanksProgram
	colyseusProgram
)

const (
	tankTickRate = 30
	// Tanks start at their bases; a window any earlier would measure driving rather than fighting.
	tankWarmup = 10 * time.Second
	// Node compiles its hot paths only after running them.
	colyseusWarmup = 3 * time.Second

	// The frames a second that each player must get for a load to count as held.
	relayMinRate    = 19.9
	colyseusMinRate = 19.4 // its timer runs slow at any load
	tankMinRate     = relayMinRate * tankTickRate / workload.TickRate
)

// contestant is a server together with the generator that loads it.
type contestant struct {
	name      string
	program   program
	minRate   float64
	minWarmup time.Duration

	// Tickwell's servers bring their own generator.
	transport string
	tls       bool
	// tanks is the game over the same transport as this relay. A relay that has one also has a memory target.
	tanks *contestant

	// The others are loaded, and except for Colyseus served, by this program.
	serve func(addr string) error
	dial  load.Dialer
}

var (
	tanksWS = &contestant{
		name: "tanks-ws", program: tanksProgram, minRate: tankMinRate, transport: "ws", minWarmup: tankWarmup,
	}
	tanksUDP = &contestant{
		name: "tanks-udp", program: tanksProgram, minRate: tankMinRate, transport: "udp", minWarmup: tankWarmup,
	}
	tickwellWS = &contestant{
		name: "tickwell-ws", program: tickwellProgram, minRate: relayMinRate, transport: "ws", tanks: tanksWS,
	}
	tickwellUDP = &contestant{
		name: "tickwell-udp", program: tickwellProgram, minRate: relayMinRate, transport: "udp", tanks: tanksUDP,
	}
	tickwellWSS = &contestant{
		name: "tickwell-wss", program: tickwellProgram, minRate: relayMinRate, transport: "ws", tls: true,
	}
	colyseus = &contestant{
		name: "colyseus", program: colyseusProgram, minRate: colyseusMinRate, minWarmup: colyseusWarmup,
		dial: load.DialColyseus,
	}
	kcpRelay = &contestant{name: "kcp-go", minRate: relayMinRate, serve: peer.ServeKCP, dial: load.DialKCP}
	gwsRelay = &contestant{name: "gws", minRate: relayMinRate, serve: peer.ServeGWS, dial: load.DialWebSocket}
	floorWS  = &contestant{
		name: "floor-ws", minRate: relayMinRate, serve: floor.ServeWebSocket, dial: load.DialWebSocket,
	}
	floorUDP = &contestant{
		name: "floor-udp", minRate: relayMinRate, serve: floor.ServeUDP, dial: load.DialSealedUDP,
	}
)

// allRelays is in running order, with each of Tickwell's relays between the two that it is compared with.
var allRelays = []*contestant{
	colyseus, tickwellWS, floorWS, kcpRelay, tickwellUDP, floorUDP, tickwellWSS, gwsRelay,
}

func relayNames() []string {
	var names []string
	for _, relay := range allRelays {
		names = append(names, relay.name)
	}
	return names
}

// tankPlayers returns the whole rooms that are sent as many frames a second as relayPlayers are.
func tankPlayers(relayPlayers int) int {
	rooms := float64(relayPlayers) * workload.TickRate / tankTickRate / workload.Seats
	return int(math.Round(rooms)) * workload.Seats
}
