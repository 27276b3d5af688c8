package swarm

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/internal/histogram"
	"github.com/tickwell/tickwell/match"
)

// Report is what the players got. Rates are per player.
type Report struct {
	Players            int     `json:"players"`
	FramesPerSecond    float64 `json:"frames_per_second"`
	GapP99Milliseconds float64 `json:"gap_p99_ms"`
	GapMaxMilliseconds float64 `json:"gap_max_ms"`
	BytesDownPerSecond float64 `json:"bytes_down_per_second"`
	// Saturated means that this program fell behind, and so sent fewer packets
	// than so many players would.
	Saturated bool `json:"saturated"`
	// The rest count from the start, warm-up included.
	Desyncs int      `json:"desyncs"`
	Resumed int      `json:"resumed"`
	Dropped int      `json:"dropped"`
	Results []Result `json:"results"`
}

// Result is how a match ended for some of the players. If they disagree, the
// match has more than one.
type Result struct {
	Match string `json:"match"`
	match.Outcome
	Checksum uint32 `json:"checksum"`
	Players  int    `json:"players"`
}

func (r Report) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%d players, each with %.2f frames and %.0f bytes a second; p99 gap %.1f ms\n",
		r.Players, r.FramesPerSecond, r.BytesDownPerSecond, r.GapP99Milliseconds)
	fmt.Fprintf(&text, "%d desyncs, %d resumed, %d dropped", r.Desyncs, r.Resumed, r.Dropped)
	if r.Saturated {
		text.WriteString("\nthis program fell behind, so the load was less than was asked for")
	}
	for _, result := range r.Results {
		fmt.Fprintf(&text, "\nmatch %s %s; checksum %08x for %d players", result.Match, result.Outcome, result.Checksum, result.Players)
	}
	return text.String()
}

type tally struct {
	slots, lateSlots          int64
	frames, untimed, bytes    int64
	gaps                      histogram.Durations
	longestGap                time.Duration
	desyncs, resumed, dropped int
	results                   []Result
}

func (t *tally) restart() {
	*t = tally{desyncs: t.desyncs, resumed: t.resumed, dropped: t.dropped, results: t.results}
}

// The swarm is saturated when more than one slot in twenty starts a turn late, or
// it could not time a quarter of the frames. A hiccup of the machine stays under that.
const (
	lateSlot            = 50 * time.Millisecond
	framesPerUntimedOne = 4
	slotsPerLateOne     = 20
)

func (t *tally) countSlot(late time.Duration) {
	if t.slots++; late > lateSlot {
		t.lateSlots++
	}
}

// count adds what a bot's session has done since it was last counted.
func (t *tally) count(bot *bot) {
	now, before := bot.session.Stats(), bot.counted
	t.frames += int64(now.Received - before.Received)
	t.bytes += now.BytesDown - before.BytesDown
	t.desyncs += now.Desyncs - before.Desyncs
	t.resumed += max(now.Links, 1) - max(before.Links, 1)
	bot.counted = now
}

func (t *tally) addResult(session *client.Session) {
	added := Result{Match: session.Header().ID, Outcome: *session.Outcome(), Checksum: session.Stats().Checksum}
	at := slices.IndexFunc(t.results, func(known Result) bool {
		known.Players = 0
		return known == added
	})
	if at < 0 {
		at, t.results = len(t.results), append(t.results, added)
	}
	t.results[at].Players++
}

func (t *tally) report(players int, elapsed time.Duration) Report {
	playerSeconds := float64(players) * max(elapsed, time.Nanosecond).Seconds()
	return Report{
		Players:            players,
		FramesPerSecond:    float64(t.frames) / playerSeconds,
		GapP99Milliseconds: t.gaps.P99Milliseconds(),
		GapMaxMilliseconds: float64(t.longestGap.Milliseconds()),
		BytesDownPerSecond: float64(t.bytes) / playerSeconds,
		Saturated:          t.lateSlots*slotsPerLateOne > t.slots || t.untimed*framesPerUntimedOne > t.frames,
		Desyncs:            t.desyncs, Resumed: t.resumed, Dropped: t.dropped,
		Results: append([]Result{}, t.results...),
	}
}
