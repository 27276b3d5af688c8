package player

import (
	"testing"
	"time"

	"github.com/tickwell/tickwell/match"
)

func TestPlayersClockDoesNotDriftFromTheRooms(t *testing.T) {
	for _, rate := range []int{7, 30, 60} {
		header, rooms := &match.Header{TickRate: rate, TicksPerTurn: 1}, match.NewClock(0, rate, 1)
		for tick := header.Ticks(0); tick <= header.Ticks(12*time.Hour); tick += 11 {
			at := timeOf(header, tick)
			if gap := at - rooms.TimeOf(int64(tick)); gap.Abs() > time.Nanosecond || tickAt(header, at) != tick {
				t.Fatalf("at %d Hz, tick %d is %s from the room's, and reads back as %d", rate, tick, gap, tickAt(header, at))
			}
		}
	}
}
