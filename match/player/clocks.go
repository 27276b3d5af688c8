package player

import (
	"time"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/sim"
)

const (
	// safety is added to what the samples say that inputs and frames need.
	safety = 4 * time.Millisecond
	// asleepAfter is a gap between updates that only a hidden tab or a
	// suspended app leaves. Nobody is at the controls then.
	asleepAfter = 750 * time.Millisecond
	// A playhead that has fallen behind runs at chaseSpeed, unless it is more
	// than skipBeyond behind: then it skips ahead and effects are muted.
	chaseSpeed = 2
	skipBeyond = 500 * time.Millisecond
	// framesPerCall is the budget of one Update or CatchUp.
	framesPerCall = 32
)

// clocks place the player in match time, in which tick n is at n / TickRate.
type clocks struct {
	// running is set by the first live frame on a link.
	running bool
	// lead puts the input clock ahead of the local one, so that inputs reach the
	// room just before their tick.
	lead steered
	// lateness puts the jitter buffer behind it, so that frames are there in time.
	lateness steered
	// latest is the worst arrival since the last update. Frames that waited
	// out one stall together are one sample, not many.
	latest  time.Duration
	sampled bool

	// playhead is the match time on show. While it is between ticks n and n+1,
	// the picture moves from the state of n-1 to that of n.
	playhead time.Duration
	// promised is the time that NextUpdate last gave.
	updated, promised time.Duration
	behind            bool
}

// timeOf rounds up, so that tickAt is its inverse. Like the room's clock it rounds once
// and never adds turns up, so the two stay within a nanosecond.
func timeOf(header *match.Header, tick sim.Tick) time.Duration {
	rate := time.Duration(header.TickRate)
	return (time.Duration(tick)*time.Second + rate - 1) / rate
}

func tickAt(header *match.Header, at time.Duration) sim.Tick {
	return sim.Tick(min(max(at, 0), timeOf(header, wire.MaxTick)) * time.Duration(header.TickRate) / time.Second)
}

func between(header *match.Header, playhead time.Duration, tick sim.Tick) float64 {
	return min(1, max(0, (playhead-timeOf(header, tick)).Seconds()*float64(header.TickRate)))
}

// chase moves a playhead toward where it is wanted, and never back.
func chase(playhead, wanted, elapsed time.Duration) time.Duration {
	if wanted-playhead > skipBeyond {
		return wanted
	}
	return max(playhead, min(wanted, playhead+chaseSpeed*elapsed))
}

func (p *Player) observeFrames(first, last sim.Tick, arrived time.Duration) {
	clocks := &p.clocks
	if !clocks.running {
		clocks.running = true
		turn := p.header.TurnLength()
		clocks.lateness.start(arrived - timeOf(p.header, last) + turn)
		// This is too little, which is the safe side: a late input counts at once,
		// while one stamped too far ahead cannot be called back.
		clocks.lead.start(timeOf(p.header, last) - arrived + turn)
		clocks.sampled = false
		return
	}
	if late := arrived - timeOf(p.header, first) + safety; !clocks.sampled || late > clocks.latest {
		clocks.latest, clocks.sampled = late, true
	}
}

func (p *Player) observeTiming(timing wire.Timing, arrived time.Duration) {
	sampled := p.inputs.at(timing.Tick)
	if sampled == nil || !p.clocks.running {
		return
	}
	// A report is of the worst input of several, which may have been lost and
	// repeated, so the round trip falls fast and rises slowly.
	const rise, fall = 16, 2
	roundTrip := max(0, arrived-sampled.sent-timing.Held)
	if gap := roundTrip - p.stats.RoundTrip; p.clocks.lead.count == 0 {
		p.stats.RoundTrip = roundTrip
	} else if gap > 0 {
		p.stats.RoundTrip += gap / rise
	} else {
		p.stats.RoundTrip += gap / fall
	}
	// The lead must cover the wait for the next update too, whatever its phase.
	turn := sim.Tick(p.header.TicksPerTurn)
	lastOfTurn := (timing.Tick + turn - 1) / turn * turn
	p.clocks.lead.observe(timeOf(p.header, lastOfTurn) - sampled.waitedFrom - timing.Early + safety + p.config.InputMargin)
}

// Update samples and sends the inputs that are due, and plays the match up to
// now. If it leaves the player Behind, call CatchUp for as long as can be spared.
func (p *Player) Update(now time.Duration) {
	clocks := &p.clocks
	elapsed := max(0, now-clocks.updated)
	waitedFrom := min(now, max(clocks.updated, clocks.promised))
	clocks.updated = now
	if p.err != nil {
		return
	}
	if clocks.running {
		if clocks.sampled {
			clocks.lateness.observe(clocks.latest)
			clocks.sampled = false
		}
		if elapsed < asleepAfter+p.header.TurnLength() && p.outcome == nil {
			p.sampleInputs(now, elapsed)
		}
	}
	if p.link.sender != nil && p.sendIsDue(now) {
		p.send(now, waitedFrom)
	}
	if p.header != nil {
		p.picture.fade(elapsed)
		p.movePlayhead(now, elapsed)
		p.CatchUp()
	}
	// The clocks move last, so that an input is due when NextUpdate said.
	clocks.lead.advance(elapsed)
	clocks.lateness.advance(elapsed)
}

func (p *Player) sampleInputs(now, elapsed time.Duration) {
	if p.seat == sim.NoSeat || p.config.Input == nil || (p.sync != nil && p.State() == nil) {
		return
	}
	lead := p.clocks.lead.offset
	due := tickAt(p.header, now+lead)
	// After a pause or a jump of the clock, the ticks between are not made up.
	first := p.inputs.newest + 1
	if first < tickAt(p.header, now+lead-elapsed-2*jumpBeyond) {
		first = due
	}
	for tick := first; tick <= due; tick++ {
		sampled := p.inputs.add(tick)
		sampled.input = p.config.Input(sampled.input[:0], tick)
		if len(sampled.input) > sim.MaxInputSize {
			p.fail(errLongInput)
			sampled.input = sampled.input[:0]
		}
	}
}

// sendIsDue is true once the last input of a turn has been sampled.
func (p *Player) sendIsDue(now time.Duration) bool {
	if p.header == nil {
		return now-p.link.sent >= idleEvery
	}
	turn := sim.Tick(p.header.TicksPerTurn)
	return p.inputs.newest/turn > p.inputs.flushed/turn || now-p.link.sent >= p.idleAfter()
}

func (p *Player) idleAfter() time.Duration {
	if p.header == nil || !p.clocks.running {
		return idleEvery
	}
	return idleEvery + p.header.TurnLength()
}

// NextUpdate is when the next packet is due. A client that draws nothing need
// not call Update before then.
func (p *Player) NextUpdate() time.Duration {
	next := p.link.sent + p.idleAfter()
	if p.clocks.running && p.seat != sim.NoSeat && p.outcome == nil {
		turn := sim.Tick(p.header.TicksPerTurn)
		next = min(next, timeOf(p.header, (p.inputs.newest/turn+1)*turn)-p.clocks.lead.offset)
	}
	p.clocks.promised = next
	return next
}

// window is how many ticks the player may predict.
func (p *Player) window() sim.Tick {
	if p.timeline == nil || p.header.Mode == match.Lockstep || p.seat == sim.NoSeat || !p.clocks.running {
		return 0
	}
	return p.header.Ticks(predictionWindow)
}

func (p *Player) movePlayhead(now, elapsed time.Duration) {
	clocks, window := &p.clocks, p.window()
	last := p.frames.newest + window
	if p.outcome != nil {
		last = min(last, p.outcome.Tick)
	}
	wanted := timeOf(p.header, last+1) - 1
	if clocks.running {
		wanted = min(wanted, now-clocks.lateness.offset+timeOf(p.header, window))
		if window > 0 {
			wanted = min(wanted, now+clocks.lead.offset-timeOf(p.header, sim.Tick(p.config.InputDelay)))
		}
		p.stats.Delay = max(0, now+clocks.lead.offset-wanted)
	}
	clocks.playhead = min(chase(clocks.playhead, wanted, elapsed), timeOf(p.header, max(last, p.Tick())+1)-1)
	p.events.mutedBefore = max(tickAt(p.header, clocks.playhead), p.stats.Live) - window - p.header.Ticks(skipBeyond)
	if sync := p.sync; sync != nil && sync.newest() > 0 {
		wanted = timeOf(p.header, sync.newest()+1) - 1
		if clocks.running && p.outcome == nil {
			wanted = now - clocks.lateness.offset
		}
		sync.advance(wanted, elapsed)
		sync.releaseEvents()
	}
}

// Behind reports whether frames that are due have not been played yet.
func (p *Player) Behind() bool { return p.clocks.behind }

// CatchUp plays a few more of the frames that have piled up.
func (p *Player) CatchUp() {
	target := tickAt(p.header, p.clocks.playhead)
	if p.outcome != nil {
		target = min(target, p.outcome.Tick)
	}
	if p.timeline != nil {
		p.clocks.behind = !p.timeline.advance(target, framesPerCall)
		return
	}
	due := func() bool { return p.frames.waiting() && p.frames.frame.Tick < target && p.err == nil }
	for budget := framesPerCall; budget > 0 && due(); budget-- {
		p.nextFrame()
	}
	p.clocks.behind = due()
}
