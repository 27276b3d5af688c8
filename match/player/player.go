// Package player is a client's end of one match: its clocks, its jitter buffer,
// and prediction.
//
// Its owner attaches a transport, hands it packets with Receive, and calls
// Update for every picture that it draws, all from one goroutine. A Player
// outlives its links: attach a new one and it goes on where it was.
package player

import (
	"errors"
	"fmt"
	"time"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/sim"
)

// predictionWindow is how far rollback runs ahead of the confirmed frames. On a
// slower link, the rest of the round trip becomes input delay.
const predictionWindow = 300 * time.Millisecond

// eventShift is how far rollback may move an event that is still the same one.
const eventShift = 300 * time.Millisecond

// Config describes a player.
type Config struct {
	// Rules is nil for a player that only takes frames, as in a relay.
	Rules *sim.Rules
	// Input appends the encoded input for a tick. It is called once for each.
	Input func(buf []byte, tick sim.Tick) []byte
	// OnFrame, if set, gets each confirmed frame as it is played. The frame is
	// reused afterwards.
	OnFrame func(frame *wire.Frame)
	// OnArrival, if set, is told when frames up to newest have arrived in order.
	OnArrival func(newest sim.Tick, arrived time.Duration)
	// OnClaim, if set, gets each hit that is reported in state sync.
	OnClaim func(command []byte)
	// OnNotice, if set, gets the JSON that the room announces. It is reused afterwards.
	OnNotice func(notice []byte)
	Relay    Relay
	// InputDelay holds the player's own inputs back in rollback, by this many
	// ticks, for fewer and smaller corrections.
	InputDelay int
	// InputMargin sends inputs this much sooner than the link seems to need.
	InputMargin time.Duration
}

// Stats describes the link and the match so far.
type Stats struct {
	RoundTrip time.Duration
	// Loss is the share of the room's datagrams that do not arrive.
	Loss float64
	// Delay is the time from sampling an input to showing its tick.
	Delay time.Duration
	// Received is the newest frame that has arrived, Confirmed the newest that
	// has been played, and Live the newest that the room is known to have run.
	Received, Confirmed, Live sim.Tick
	// Seen is the match time, in ticks, at which others' entities are drawn.
	Seen float64
	// Checksum is the confirmed state's. In lockstep and rollback it was compared
	// with the room's.
	Checksum  uint32
	Rollbacks int
	Desyncs   int
	// Snapshots counts the times that the state was replaced by the room's.
	Snapshots int
	// CommandsWaiting counts those that the room has not taken yet.
	CommandsWaiting int
	// Links counts the times that the room has welcomed this player.
	Links int
	// Epoch changes when the match is restored from its record, and Rewound counts
	// the ticks that had arrived but were not in that record.
	Epoch     uint32
	Rewound   sim.Tick
	BytesDown int64
}

// Player is one client in one match.
type Player struct {
	config Config
	// header is nil until the first welcome.
	header *match.Header
	seat   sim.Seat
	roster []sim.Player

	link     link
	commands commandQueue
	frames   frameBuffer
	inputs   inputHistory
	clocks   clocks

	// timeline is nil in a relay.
	timeline *timeline
	picture  picture
	events   eventFilter
	// sync is set in state sync only.
	sync  *stateSync
	voter relayVoter

	outcome *match.Outcome
	stats   Stats
	err     error
}

// New returns a player with no link.
func New(config Config) *Player {
	return &Player{config: config, seat: sim.NoSeat}
}

func (p *Player) newFrame() wire.Frame {
	return wire.NewFrame(len(p.header.Players), p.header.InputSize)
}

// Header is nil until the room has welcomed the player.
func (p *Player) Header() *match.Header { return p.header }

// Seat is the player's place in the match.
func (p *Player) Seat() sim.Seat { return p.seat }

// Roster is who sits in each seat now, late joiners included.
func (p *Player) Roster() []sim.Player { return p.roster }

// Started reports whether the match's first frame has come.
func (p *Player) Started() bool {
	return p.clocks.running || p.frames.newest > 0 || p.stats.Rewound > 0
}

// Presence says who drove each seat on the last confirmed tick.
func (p *Player) Presence() []sim.Presence { return p.frames.frame.Presence }

// Over reports whether the room has nothing more to send.
func (p *Player) Over() bool {
	return p.outcome != nil && (p.outcome.Ending != match.Finished || p.frames.newest >= p.outcome.Tick)
}

// Outcome is nil until the match has ended and its last frame has been played.
func (p *Player) Outcome() *match.Outcome {
	if p.outcome == nil || (p.outcome.Ending == match.Finished && p.playedTick() < p.outcome.Tick) {
		return nil
	}
	return p.outcome
}

func (p *Player) playedTick() sim.Tick {
	if p.sync != nil {
		return min(p.sync.tick, p.frames.newest)
	}
	return p.frames.frame.Tick
}

// Err is why the player cannot go on, whatever link it is given.
func (p *Player) Err() error { return p.err }

func (p *Player) fail(err error) {
	if p.err == nil {
		p.err = err
	}
}

// Stats returns the figures so far.
func (p *Player) Stats() Stats {
	stats := p.stats
	stats.Loss, stats.CommandsWaiting = p.link.channel.Loss(), len(p.commands.waiting)
	stats.Received, stats.Confirmed = p.frames.newest, p.frames.frame.Tick
	stats.Live = max(stats.Live, stats.Received)
	stats.Checksum, stats.Seen = p.frames.frame.Checksum, float64(p.Tick()-1)+p.Between()
	if sync := p.sync; sync != nil {
		stats.Seen = float64(sync.tick-1) + between(p.header, sync.playhead, sync.tick)
	}
	if p.sync != nil || (p.timeline != nil && p.frames.keep) {
		stats.Checksum = uint32(p.timeline.confirmed.Checksum())
	}
	return stats
}

// State returns the tick on show as the rules made it. It is nil until there is
// a world to show, and in a relay. It is good until the next Update.
func (p *Player) State() sim.State {
	if p.timeline == nil || (p.sync != nil && p.timeline.current.Tick() == 0) {
		return nil
	}
	return p.timeline.current
}

// Picture is State made fit to draw: between two ticks, with corrections eased,
// and without what the seat may not see. In state sync only what the seat owns
// is from State, and the rest is the room's, from a little earlier.
func (p *Player) Picture() sim.State {
	switch {
	case p.State() == nil:
		return nil
	case p.sync == nil:
		return p.picture.draw(p.timeline.previous, p.timeline.current, p.Between(), p.seat)
	}
	picture := p.sync.draw()
	if p.seat != sim.NoSeat {
		picture.Overlay(p.picture.draw(p.timeline.previous, p.timeline.current, p.Between(), sim.NoSeat), p.seat)
	}
	return picture
}

// Tick is the tick on show.
func (p *Player) Tick() sim.Tick {
	if p.timeline == nil {
		return p.frames.frame.Tick
	}
	return p.timeline.current.Tick()
}

// Between is how far the picture is from the tick before Tick to Tick, 0 to 1.
func (p *Player) Between() float64 {
	if p.header == nil {
		return 0
	}
	return between(p.header, p.clocks.playhead, p.Tick())
}

// TakeEvents returns the events since it was last called. They are good until
// the next Update.
func (p *Player) TakeEvents() sim.Events {
	events := p.events.queue
	p.events.queue = events[:0]
	return events
}

var (
	errBadFrame  = errors.New("the room sent a malformed frame")
	errLongInput = fmt.Errorf("an input is longer than %d bytes; send what is larger as a command", sim.MaxInputSize)
)

func (p *Player) nextFrame() *wire.Frame {
	if p.frames.next() != nil {
		p.fail(errBadFrame)
	} else if p.config.OnFrame != nil && !p.voter.finished {
		p.config.OnFrame(&p.frames.frame)
		p.keepCheckpoint()
		p.vote()
	}
	return &p.frames.frame
}

// reportDesync tells the room, and keeps the frames that its snapshot will need.
func (p *Player) reportDesync(state sim.State) {
	if p.frames.keep {
		return
	}
	p.frames.keep = true
	p.stats.Desyncs++
	p.link.channel.PostCount(wire.KindDesync, uint64(state.Tick()))
	p.link.channel.Post(wire.KindEvidence, state.Append(nil))
}
