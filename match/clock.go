package match

import "time"

const (
	// maxTurnsAtOnce bounds the work of catching up, so that after a stall
	// every room gets its share.
	maxTurnsAtOnce = 4
	// maxDebt is the longest stall that is made up for. Beyond it, players would
	// rather go on from where they were.
	maxDebt = 5 * time.Second
)

// Clock is a fixed-step clock. It counts turns, each of one or more ticks, and
// derives every time from its start, so it never drifts.
type Clock struct {
	// Unhurried takes one turn at once, however many are due.
	Unhurried bool

	start        time.Duration
	tickRate     int64
	ticksPerTurn int64
	taken        int64
}

// NewClock returns a clock whose turn 0 is due at start.
func NewClock(start time.Duration, tickRate, ticksPerTurn int) Clock {
	return Clock{start: start, tickRate: int64(tickRate), ticksPerTurn: int64(ticksPerTurn)}
}

// Taken counts the turns so far, and so numbers the next one.
func (c *Clock) Taken() int64 { return c.taken }

// TimeOf returns when a turn is due.
func (c *Clock) TimeOf(turn int64) time.Duration {
	ticks := turn * c.ticksPerTurn
	whole, part := time.Duration(ticks/c.tickRate), time.Duration(ticks%c.tickRate)
	return c.start + whole*time.Second + part*time.Second/time.Duration(c.tickRate)
}

// Take returns how many turns to run now, and counts them as run. If more are
// due than it returns, the next turn's time has already passed.
func (c *Clock) Take(now time.Duration, counters *Counters) (turns int) {
	if debt := now - c.TimeOf(c.taken); debt > maxDebt {
		skipped := int64(debt.Seconds()) * c.tickRate / c.ticksPerTurn
		c.start += c.TimeOf(skipped) - c.start
		counters.Add(SkippedTurns, int(skipped))
	}
	for turns < maxTurnsAtOnce && (turns == 0 || !c.Unhurried) && c.TimeOf(c.taken) <= now {
		turns++
		if c.taken++; c.TimeOf(c.taken) <= now {
			counters.Add(CatchUpTurns, 1)
		}
	}
	return turns
}
