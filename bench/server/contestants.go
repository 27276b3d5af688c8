package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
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
	// tanks is the game over the same transport as this relay, and a game's floor has its tick rate.
	tanks, floor *contestant
	// soaks is a relay that has a memory target.
	soaks bool

	// These are the workload's if they are 0.
	tickRate, seats int
	// loops, if set, lets the server and its generator both use both cores.
	loops int

	// Those with a dial are loaded by this program, and those with a serve are served by it.
	serve func(addr string, tickRate int) error
	dial  load.Dialer
}

var (
	tankFloorWS  = floorWS.at(tankTickRate)
	tankFloorUDP = floorUDP.at(tankTickRate)

	tanksWS  = newTanks("tanks-ws", "ws", false, tankFloorWS)
	tanksWSS = newTanks("tanks-wss", "ws", true, tankFloorWS)
	tanksUDP = newTanks("tanks-udp", "udp", false, tankFloorUDP)

	tickwellWS = &contestant{
		name: "tickwell-ws", program: tickwellProgram, minRate: relayMinRate, transport: "ws", tanks: tanksWS, soaks: true,
	}
	tickwellUDP = &contestant{
		name: "tickwell-udp", program: tickwellProgram, minRate: relayMinRate, transport: "udp", tanks: tanksUDP, soaks: true,
	}
	tickwellWSS = &contestant{
		name: "tickwell-wss", program: tickwellProgram, minRate: relayMinRate, transport: "ws", tls: true, tanks: tanksWSS,
	}
	tickwellJSON = &contestant{name: "tickwell-json", program: tickwellProgram, minRate: relayMinRate, dial: load.DialJSON}
	tickwellWT   = &contestant{name: "tickwell-wt", program: tickwellProgram, minRate: relayMinRate, transport: "wt"}

	colyseus = &contestant{
		name: "colyseus", program: colyseusProgram, minRate: colyseusMinRate, minWarmup: colyseusWarmup,
		dial: load.DialColyseus,
	}
	kcpRelay = &contestant{name: "kcp-go", minRate: relayMinRate, serve: atOneRate(peer.ServeKCP), dial: load.DialKCP}
	gwsRelay = &contestant{name: "gws", minRate: relayMinRate, serve: atOneRate(peer.ServeGWS), dial: load.DialWebSocket}
	floorWS  = &contestant{
		name: "floor-ws", minRate: relayMinRate, serve: floor.ServeWebSocket, dial: load.DialWebSocket,
	}
	floorUDP = &contestant{
		name: "floor-udp", minRate: relayMinRate, serve: floor.ServeUDP, dial: load.DialSealedUDP,
	}
)

func newTanks(name, transport string, tls bool, floor *contestant) *contestant {
	return &contestant{
		name: name, program: tanksProgram, minRate: tankMinRate, transport: transport, tls: tls, floor: floor, minWarmup: tankWarmup,
	}
}

// atOneRate is for a peer, which runs only at the workload's tick rate.
func atOneRate(serve func(addr string) error) func(string, int) error {
	return func(addr string, _ int) error { return serve(addr) }
}

// at returns the same server at another tick rate.
func (c contestant) at(tickRate int) *contestant {
	c.name, c.tickRate = fmt.Sprintf("%s%s%dHz", c.name, rateMark, tickRate), tickRate
	c.minRate *= float64(tickRate) / workload.TickRate
	return &c
}

// rateMark stands between a server's name and a tick rate that is not the workload's.
const rateMark = "@"

// findContestant returns nil for a name that is not known. It ignores any tick rate.
func findContestant(name string) *contestant {
	name, _, _ = strings.Cut(name, rateMark)
	found, _ := find(slices.Concat(allRelays, []*contestant{tickwellJSON}), func(known *contestant) bool { return known.name == name })
	return found
}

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
