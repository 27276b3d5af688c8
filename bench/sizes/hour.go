package main

import (
	"fmt"
	"time"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/record"
	"github.com/tickwell/tickwell/match/replay"
	"github.com/tickwell/tickwell/match/room"
	"github.com/tickwell/tickwell/sim"
)

func timeHour(row printer) {
	row("6 seats, 20 Hz\tunits\tminute\tserver µs a turn\troom kB\trejoin by stream, ms\tby datagram\t" +
		"journal kB\trestore, ms\treplay kB\tverify, ms\tslowest seek, ms")
	for _, how := range []syncing{{mode: match.Relay}, {mode: match.Lockstep}, {match.State, true}} {
		for _, length := range []time.Duration{6 * time.Minute, time.Hour} {
			game := herd{units: herdSizes[1], seats: 6, rate: 20, hides: how.hides}
			if how.mode == match.State {
				// An hour of more would take longer than all else here.
				game.units = herdSizes[0]
			}
			table := newTable(game, how.mode)
			table.play(length)
			byStream, byDatagram := table.join(true), table.join(false)
			table.play(settling)
			cost, size := table.measure(10*time.Second), table.weighRoom()

			var recorded *record.Record
			restoring := timeOnce(func() { recorded = table.restore() })
			viewing := "\t"
			if how.mode == match.Lockstep {
				viewing = timeViewing(recorded.Replay(), table.rules)
			}
			row("%s\t%d\t%.0f\t%.0f\t%.0f\t%.0f\t%.0f\t%d\t%.1f\t%d\t%s", how, game.units, length.Minutes(), micros(cost.turn), size, millis(byStream),
				millis(byDatagram), len(table.journal)/1000, millis(restoring), len(recorded.Replay().Append(nil))/1000, viewing)
		}
	}
}

func (t *table) restore() *record.Record {
	recorded, err := record.Parse(t.journal)
	check(err)
	rebuilt, err := room.Rebuild(recorded, t.runRules(), func() {})
	check(err)
	room.Restore(room.Config{Rules: t.runRules(), Recorder: replay.Discard{}, Counters: new(match.Counters)}, rebuilt, 0)
	return recorded
}

// timeViewing returns two cells. Seeks are timed once the playback has been through the match.
func timeViewing(recorded *replay.Replay, rules *sim.Rules) string {
	verifying := timeOnce(func() {
		_, err := recorded.Verify(rules)
		check(err)
	})
	playback, err := recorded.Play(rules)
	check(err)
	for playback.Prepare() {
	}
	const seeks = 37
	var slowest time.Duration
	for seek := sim.Tick(seeks); seek > 0; seek-- {
		target := playback.Length() / seeks * seek
		slowest = max(slowest, timeOnce(func() {
			for playback.Tick() != target {
				playback.Step(target, true)
			}
		}))
	}
	return fmt.Sprintf("%.0f\t%.1f", millis(verifying), millis(slowest))
}
