package loop

import (
	"log/slog"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tickwell/tickwell/internal/sock"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/replay"
	"github.com/tickwell/tickwell/match/room"
	"github.com/tickwell/tickwell/server/internal/auth"
	"github.com/tickwell/tickwell/sim"
)

func TestSlowRoomAloneFallsBehindAndIsNamed(t *testing.T) {
	const length, slowTurn, turn = 10 * time.Second, 100 * time.Millisecond, 50 * time.Millisecond
	var log strings.Builder
	loop := New(Config{Counters: new(match.Counters), Log: slog.New(slog.NewTextHandler(&log, nil))})
	costs := map[string]time.Duration{"slow": slowTurn, "honest": time.Microsecond}
	for _, id := range []string{"slow", "honest"} {
		header := match.Header{ID: id, Mode: match.Relay, TickRate: 20, TicksPerTurn: 1, Players: []sim.Player{{Name: "Ada"}}}
		loop.wheel.schedule(&hostedRoom{Room: room.New(room.Config{Header: header, Recorder: replay.Discard{}, Counters: loop.config.Counters}, 0)}, 0)
	}
	var now, played, longestGap time.Duration
	honestTurns := 0
	for now < length {
		now = max(now, loop.wheel.nextTime())
		for _, hosted := range loop.wheel.take() {
			hosted.turns = hosted.Play(now)
			if hosted.Header.ID == "honest" {
				honestTurns, longestGap, played = honestTurns+hosted.turns, max(longestGap, now-played), now
			}
			cost := time.Duration(hosted.turns) * costs[hosted.Header.ID]
			now += cost
			loop.reschedule(hosted, cost, now)
		}
	}
	if honestTurns < int((length-2*slowTurn)/turn) || longestGap > slowTurn+turn {
		t.Errorf("the honest room had %d turns, with a gap of %s", honestTurns, longestGap)
	}
	if text := log.String(); !strings.Contains(text, "match=slow") || loop.config.Counters.Get(match.SlowTurns) == 0 {
		t.Errorf("the log is %q", text)
	}
}

// backlog is a port on which datagrams are waiting.
type backlog []sock.Datagram

func (b *backlog) Next() (next *sock.Datagram) {
	if len(*b) > 0 {
		next, *b = &(*b)[0], (*b)[1:]
	}
	return next
}

func (b *backlog) SendTo(netip.AddrPort, []byte) {}
func (b *backlog) Flush()                        {}
func (b *backlog) Close()                        {}

func TestLateLoopReadsPacketsPastAFloodOfHellos(t *testing.T) {
	hello, packet := sock.Datagram{Data: slices.Repeat([]byte{1}, 1000)}, sock.Datagram{Data: slices.Repeat([]byte{3}, 100)}
	waiting, counters := append(slices.Repeat(backlog{hello}, maxDatagramsPerSlot-1), packet), new(match.Counters)
	New(Config{UDP: &waiting, Authority: auth.New([]byte("secret")), Counters: counters}).readDatagrams(-time.Second)
	if counters.Get(match.TooFrequent) < maxDatagramsPerSlot/2 || counters.Get(match.Stray) != 1 {
		t.Errorf("%d hellos were dropped, and %d packets read", counters.Get(match.TooFrequent), counters.Get(match.Stray))
	}
}

func TestInboxWaitsOnceItsTimeIsUp(t *testing.T) {
	loop, done := New(Config{}), 0
	for range 3 {
		loop.post(func() { done++ })
	}
	if loop.runInbox(-1); done != 1 {
		t.Errorf("%d were run with no time", done)
	}
	if loop.runInbox(nothingDue); done != 3 {
		t.Errorf("%d were run in all", done)
	}
}
