// Package swarm plays many clients from one goroutine, as bots or as load, and
// measures what they get.
package swarm

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"time"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/sim"
)

const (
	// DefaultAtOnce paces the start. It is above sim.MaxSeats, so any room can fill.
	DefaultAtOnce = sim.MaxSeats + 50
	// pollEvery is how often a client that is waiting for something is updated.
	pollEvery = 10 * time.Millisecond
	// The wheel of clients turns by slotLength, and its slots cover more than a turn.
	slotLength = time.Millisecond
	wheelSlots = 2048
	// A bot reads its socket when it sends. Margins spread those moments out,
	// and keep them away from the next frame: over TCP, two frames in one
	// read would have one arrival time.
	minMargin    = 12 * time.Millisecond
	marginSpread = 20 * time.Millisecond
)

// Config describes a run.
type Config struct {
	Host    client.Host
	URL     string
	Players int
	// AtOnce, if set, is how many of them may be joining together.
	AtOnce  int
	Options client.Options
	Join    Joiner
	// Once all are playing, Warmup passes and then Duration is measured.
	Warmup, Duration time.Duration
	// Matches, if set, ends the run early once each player has played so many.
	Matches  int
	Progress io.Writer
}

type bot struct {
	client  *client.Client
	session *client.Session
	joining bool
	margin  time.Duration
	// arrived is when its last frame reached the machine.
	arrived time.Duration
	played  int
	// counted is the session's figures as far as they are in the tally.
	counted client.Stats
}

type swarm struct {
	Config
	bots []*bot
	// active bots are on the wheel, and joining ones have yet to play a frame.
	active, joining int
	wheel           [wheelSlots][]*bot
	slot            time.Duration
	// late is how far behind its time the slot is.
	late     time.Duration
	tally    tally
	firstErr error
}

// Run plays until the time is up or the context ends. It fails only if no
// player got into a match.
func Run(ctx context.Context, config Config) (Report, error) {
	run := &swarm{Config: config, slot: config.Host.Now() / slotLength}
	defer func() {
		for _, bot := range run.bots {
			bot.session.Leave()
		}
	}()
	fmt.Fprintf(run.Progress, "joining %d players\n", run.Players)
	for ctx.Err() == nil && (len(run.bots) < run.Players || run.joining > 0) {
		for len(run.bots) < run.Players && run.joining < cmp.Or(run.AtOnce, DefaultAtOnce) {
			run.add()
		}
		if run.turn(); run.firstErr != nil && run.active == run.joining {
			return Report{}, run.firstErr
		}
	}
	run.playFor(ctx, run.Warmup)

	run.countAll()
	run.tally.restart()
	fmt.Fprintln(run.Progress, "measuring")
	started := run.Host.Now()
	run.playFor(ctx, run.Duration)
	elapsed := run.Host.Now() - started
	fmt.Fprintln(run.Progress, "measured")
	run.countAll()
	if run.firstErr != nil {
		fmt.Fprintf(run.Progress, "%d dropped, the first because: %v\n", run.tally.dropped, run.firstErr)
	}
	return run.tally.report(run.Players, elapsed), nil
}

func (s *swarm) playFor(ctx context.Context, length time.Duration) {
	for end := s.Host.Now() + length; ctx.Err() == nil && s.active > 0 && s.Host.Now() < end; {
		s.turn()
	}
}

func (s *swarm) add() {
	added := &bot{joining: true, client: client.New(s.Host, s.URL), margin: minMargin + rand.N(marginSpread)}
	added.client.SetProfile(client.Profile{Name: fmt.Sprintf("Bot %d", len(s.bots)+1)})
	s.bots = append(s.bots, added)
	s.active++
	s.joining++
	s.join(added)
}

func (s *swarm) join(bot *bot) {
	options := s.Options
	options.InputMargin, bot.arrived = bot.margin, 0
	options.OnArrival = func(_ sim.Tick, arrived time.Duration) { s.timeFrame(bot, arrived) }
	bot.session, bot.counted = s.Join(bot.client, options), client.Stats{}
	s.schedule(bot, 0)
}

func (s *swarm) schedule(bot *bot, at time.Duration) {
	slot := &s.wheel[min(max((at+slotLength-1)/slotLength, s.slot+1), s.slot+wheelSlots-1)%wheelSlots]
	*slot = append(*slot, bot)
}

// turn updates the bots of the next slot.
func (s *swarm) turn() {
	s.slot++
	early := s.slot*slotLength - s.Host.Now()
	time.Sleep(early)
	s.tally.countSlot(-early)
	s.late = -early
	due := &s.wheel[s.slot%wheelSlots]
	for _, bot := range *due {
		s.update(bot)
	}
	*due = (*due)[:0]
}

func (s *swarm) update(bot *bot) {
	bot.session.Update()
	phase := bot.session.Phase()
	if bot.joining && phase != client.Searching && phase != client.Starting {
		bot.joining = false
		s.joining--
	}
	switch phase {
	case client.Playing:
		next := bot.session.NextUpdate()
		now := s.slot*slotLength + s.late
		if bot.session.Transport() == client.WebSocket && now-bot.arrived > bot.session.Header().TurnLength() {
			// A frame is overdue, and must be read before the one after it.
			next = min(next, now+pollEvery)
		}
		s.schedule(bot, next)
	case client.Ended:
		s.tally.count(bot)
		s.tally.addResult(bot.session)
		if bot.played++; bot.played == s.Matches {
			s.active--
			return
		}
		s.join(bot)
	case client.Failed:
		s.active--
		if s.tally.dropped++; s.firstErr == nil {
			s.firstErr = bot.session.Err()
		}
	default:
		s.schedule(bot, s.slot*slotLength+pollEvery)
	}
}

// timeFrame counts the gap before a frame. If the swarm is so late that the next
// frame may have joined it in the socket, its own time is lost.
func (s *swarm) timeFrame(bot *bot, arrived time.Duration) {
	switch {
	case bot.arrived == 0:
	case s.late > bot.margin && bot.session.Transport() == client.WebSocket:
		s.tally.untimed++
	default:
		s.tally.gaps.Add(arrived - bot.arrived)
		s.tally.longestGap = max(s.tally.longestGap, arrived-bot.arrived)
	}
	bot.arrived = arrived
}

func (s *swarm) countAll() {
	for _, bot := range s.bots {
		s.tally.count(bot)
	}
}
