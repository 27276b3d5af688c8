package main

import (
	"fmt"
	"time"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/room"
	"github.com/tickwell/tickwell/sim"
)

// settling lets the history fill, and every buffer reach its size.
const settling = 3 * time.Second

var herdSizes = []int{50, 500, 5000}

// syncing is a mode, with or without Visible.
type syncing struct {
	mode  match.Mode
	hides bool
}

func (s syncing) String() string {
	if s.hides {
		return string(s.mode) + ", Visible"
	}
	return string(s.mode)
}

func timeRooms(row printer) {
	row("50 units\tHz\tseats\tserver µs a turn\tfor each player\tbytes a turn\tclient µs a picture\tallocations a turn\troom kB")
	for _, how := range []syncing{{mode: match.Relay}, {mode: match.Lockstep}, {mode: match.Rollback}, {mode: match.State}, {match.State, true}} {
		for _, rate := range []int{20, 60} {
			for _, seats := range []int{2, 6, maxSeats} {
				table := newTable(herd{units: herdSizes[0], seats: seats, rate: rate, hides: how.hides}, how.mode)
				table.join(false)
				table.play(3 * settling)
				cost := table.measure(10 * time.Second)
				row("%s\t%d\t%d\t%.1f\t%.2f\t%.0f\t%.1f\t%.1f\t%.0f", how, rate, seats, micros(cost.turn), micros(cost.turn)/float64(seats),
					cost.bytes/float64(rate), micros(cost.picture), cost.allocations, table.weighRoom())
			}
		}
	}
}

func timeWorlds(row printer) {
	row("mode\tHz\tseats\tunits\tserver µs a turn\tclient µs a picture\tkB a second\tturns heard a second\t" +
		"allocations a turn\tjoin by stream, ms\tby datagram\troom kB")
	for _, how := range []syncing{{mode: match.Lockstep}, {match.Rollback, true}, {mode: match.State}, {match.State, true}} {
		for _, game := range []herd{{seats: 6, rate: 20}, {seats: 6, rate: 60}, {seats: maxSeats, rate: 20}} {
			for _, game.units = range herdSizes {
				game.hides = how.hides
				table := newTable(game, how.mode)
				// By now the log's start is no longer in memory, so a newcomer is sent the world.
				table.play(2 * settling)
				byStream, byDatagram := table.join(true), table.join(false)
				table.play(settling)
				cost := table.measure(settling)
				row("%s\t%d\t%d\t%d\t%.0f\t%.0f\t%.1f\t%.0f\t%.1f\t%.0f\t%.0f\t%.0f", how, game.rate, game.seats, game.units, micros(cost.turn),
					micros(cost.picture), cost.bytes/1000, cost.arrivals, cost.allocations, millis(byStream), millis(byDatagram), table.weighRoom())
			}
		}
	}
}

func timeEvents(row printer) {
	row("6 seats, 50 units, 60 Hz\tpredicted events a tick\tserver µs a turn\tclient µs a picture\tfor each event")
	for _, how := range []syncing{{mode: match.Rollback}, {match.State, true}} {
		for _, noise := range []int{5, 50, 500} {
			table := newTable(herd{units: herdSizes[0], seats: 6, rate: 60, hides: how.hides, noise: noise}, how.mode)
			table.join(true)
			table.play(settling)
			cost := table.measure(settling)
			row("%s\t%d\t%.0f\t%.0f\t%.1f", how, noise, micros(cost.turn), micros(cost.picture), micros(cost.picture)/float64(noise))
		}
	}
}

func timeSpectators(row printer) {
	row("6 seats, 500 units, 20 Hz\tserver µs a turn with none\twith 20\twith 200\tfor each\troom kB with none\twith 20\twith 200")
	for _, crowd := range []struct {
		syncing
		json bool
	}{
		{syncing: syncing{mode: match.Lockstep}}, {syncing: syncing{match.State, true}},
		{syncing{mode: match.Relay}, true}, {syncing{match.State, true}, true},
	} {
		var turns, sizes []float64
		for _, spectators := range []int{0, 20, room.MaxSpectators} {
			table := newTable(herd{units: herdSizes[1], seats: 6, rate: 20, hides: crowd.hides}, crowd.mode)
			for spectator := range spectators {
				if pass := (room.Pass{Seat: sim.NoSeat, Tenure: uint32(spectator)}); crowd.json {
					table.addJSONReader(pass)
				} else {
					table.addExtra(pass)
				}
			}
			table.join(true)
			table.play(settling)
			turns, sizes = append(turns, micros(table.measure(settling).turn)), append(sizes, table.weighRoom())
		}
		name := crowd.String()
		if crowd.json {
			name = fmt.Sprint(name, ", JSON")
		}
		row("%s\t%.0f\t%.0f\t%.0f\t%.2f\t%.0f\t%.0f\t%.0f", name, turns[0], turns[1], turns[2],
			(turns[2]-turns[0])/room.MaxSpectators, sizes[0], sizes[1], sizes[2])
	}
}
