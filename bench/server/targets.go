package main

import (
	"fmt"
	"time"
)

// What Tickwell aims for on both transports.
const (
	peerTargetLoad  = 1200
	floorTargetLoad = 3000
	soakTarget      = 3 * time.Minute

	minHeldRatio   = 3.0
	maxFloorRatio  = 1.3
	maxTanksRatio  = 1.5
	maxKBPerPlayer = 10.0
)

// matchup is one of Tickwell's transports and the servers that it is judged against.
type matchup struct {
	transport          string
	relay, peer, floor *contestant
	minCPUAdvantage    float64
}

var matchups = []matchup{
	{transport: "WebSocket", relay: tickwellWS, peer: colyseus, floor: floorWS, minCPUAdvantage: 2.3},
	{transport: "Sealed UDP", relay: tickwellUDP, peer: kcpRelay, floor: floorUDP, minCPUAdvantage: 3.5},
}

type target struct {
	Transport string  `json:"transport"`
	Subject   string  `json:"subject"`
	Goal      string  `json:"goal"`
	Measured  float64 `json:"measured"`
	Unit      string  `json:"unit"`
	Met       bool    `json:"met"`
	// Notes say what qualifies the figure.
	Notes []string `json:"notes,omitempty"`
}

// checkTargets returns the targets for which the run has figures.
func checkTargets(measured results, heaviestLoad int) []target {
	var targets []target
	for _, pairing := range matchups {
		for _, checked := range []*target{
			pairing.cpuAgainstPeer(measured),
			pairing.heldAgainstPeer(measured),
			pairing.cpuAgainstFloor(measured),
			pairing.memory(measured),
			pairing.tanksAgainstRelay(measured, heaviestLoad),
			tanksAgainstFloor(measured, pairing.relay.tanks, heaviestLoad),
		} {
			if checked != nil {
				checked.Transport = pairing.transport
				targets = append(targets, *checked)
			}
		}
	}
	if checked := tanksAgainstFloor(measured, tanksWSS, heaviestLoad); checked != nil {
		checked.Transport, checked.Notes = "wss", append(checked.Notes, "the floor has no TLS")
		targets = append(targets, *checked)
	}
	return targets
}

func tanksAgainstFloor(measured results, game *contestant, relayPlayers int) *target {
	players := tankPlayers(relayPlayers)
	return costWithin(fmt.Sprintf("CPU at %d tank players", players), maxFloorRatio, measured.cpu(game, players), measured.cpu(game.floor, players))
}

func (m matchup) cpuAgainstPeer(measured results) *target {
	ours, theirs := measured.cpu(m.relay, peerTargetLoad), measured.cpu(m.peer, peerTargetLoad)
	if ours.Measured == 0 || theirs.Measured == 0 {
		return nil
	}
	ratio := theirs.MicrosPerFrame / ours.MicrosPerFrame
	return &target{
		Subject:  fmt.Sprintf("CPU at %d players", peerTargetLoad),
		Goal:     fmt.Sprintf("%gx less than %s", m.minCPUAdvantage, m.peer.name),
		Measured: ratio,
		Unit:     "x",
		Met:      ours.Held && ratio >= m.minCPUAdvantage,
		Notes:    unheldNotes(ours.outcome, theirs.outcome),
	}
}

func (m matchup) heldAgainstPeer(measured results) *target {
	ours, ran := find(measured.Held, func(held heldResult) bool { return held.Server == m.relay.name })
	theirs, _ := find(measured.Held, func(held heldResult) bool { return held.Server == m.peer.name })
	if !ran || theirs.Players == 0 {
		return nil
	}
	ratio := float64(ours.Players) / float64(theirs.Players)
	checked := &target{
		Subject:  "Players held on one core",
		Goal:     fmt.Sprintf("%gx %s", minHeldRatio, m.peer.name),
		Measured: ratio,
		Unit:     "x",
		Met:      ratio >= minHeldRatio,
	}
	for _, held := range filter([]heldResult{ours, theirs}, heldResult.lowerBound) {
		checked.Notes = append(checked.Notes, fmt.Sprintf("%s may hold more (limit: %s)", held.Server, held.Limit))
	}
	return checked
}

func (m matchup) cpuAgainstFloor(measured results) *target {
	ours, floor := measured.cpu(m.relay, floorTargetLoad), measured.cpu(m.floor, floorTargetLoad)
	return costWithin(fmt.Sprintf("CPU at %d players", floorTargetLoad), maxFloorRatio, ours, floor)
}

func (m matchup) tanksAgainstRelay(measured results, relayPlayers int) *target {
	tanks, relay := measured.cpu(m.relay.tanks, tankPlayers(relayPlayers)), measured.cpu(m.relay, relayPlayers)
	return costWithin(fmt.Sprintf("CPU at %d tank players", tanks.Players), maxTanksRatio, tanks, relay)
}

func costWithin(subject string, maxRatio float64, ours, reference cpuResult) *target {
	if ours.Measured == 0 || reference.Measured == 0 {
		return nil
	}
	ratio := ours.MicrosPerFrame / reference.MicrosPerFrame
	return &target{
		Subject:  subject,
		Goal:     fmt.Sprintf("within %gx of %s", maxRatio, reference.Server),
		Measured: ratio,
		Unit:     "x",
		Met:      ours.Held && ratio <= maxRatio,
		Notes:    unheldNotes(ours.outcome, reference.outcome),
	}
}

func (m matchup) memory(measured results) *target {
	soak, _ := find(measured.Soak, func(soak memoryResult) bool { return soak.Server == m.relay.name })
	if soak.Measured == 0 || soak.AfterSeconds < soakTarget.Seconds() {
		return nil
	}
	return &target{
		Subject:  fmt.Sprintf("Memory per player at minute %g", soak.AfterSeconds/time.Minute.Seconds()),
		Goal:     fmt.Sprintf("under %g kB", maxKBPerPlayer),
		Measured: soak.GrowthKBPerPlayer,
		Unit:     " kB",
		Met:      soak.Held && soak.GrowthKBPerPlayer < maxKBPerPlayer,
		Notes:    unheldNotes(soak.outcome),
	}
}

func unheldNotes(outcomes ...outcome) []string {
	var notes []string
	for _, outcome := range outcomes {
		if !outcome.Held {
			notes = append(notes, outcome.Server+" did not hold the load")
		}
	}
	return notes
}

// cpu returns a result with nothing measured when the run had no such trials.
func (r results) cpu(server *contestant, players int) cpuResult {
	found, _ := find(r.CPU, func(cpu cpuResult) bool { return cpu.Server == server.name && cpu.Players == players })
	return found
}
