package player

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/sim"
)

func (p *Player) readMail(arrived time.Duration) (err error) {
	for err == nil && p.err == nil {
		kind, body, ok := p.link.channel.Peek()
		switch {
		case !ok:
			return nil
		case kind == wire.KindWelcome:
			err = p.welcome(body)
		case !p.link.welcomed:
			err = wire.ErrMalformed
		default:
			err = p.act(kind, body, arrived)
		}
		p.link.channel.Pop()
	}
	return err
}

func (p *Player) act(kind wire.Kind, body []byte, arrived time.Duration) error {
	switch kind {
	case wire.KindSnapshot:
		return p.restore(body)
	case wire.KindOutcome:
		p.outcome = new(match.Outcome)
		return json.Unmarshal(body, p.outcome)
	case wire.KindRoster:
		return p.receiveRoster(body)
	case wire.KindNotice:
		if p.config.OnNotice != nil {
			p.config.OnNotice(body)
		}
	case wire.KindDelta:
		var delta wire.Delta
		if err := delta.Parse(body); err != nil {
			return err
		}
		return p.receiveDelta(delta, arrived)
	case wire.KindEvents:
		return p.receiveEvents(body)
	case wire.KindPresence:
		return p.receivePresence(body)
	case wire.KindTaken, wire.KindOutvoted, wire.KindSave:
		count, err := wire.ParseCount(body)
		if err == nil {
			p.actOnCount(kind, count)
		}
		return err
	default:
	}
	return nil
}

func (p *Player) receiveRoster(body []byte) error {
	var changed map[sim.Seat]sim.Player
	if json.Unmarshal(body, &changed) != nil {
		return wire.ErrMalformed
	}
	roster := slices.Clone(p.roster)
	for seat, seated := range changed {
		if int(seat) >= len(roster) {
			return wire.ErrMalformed
		}
		roster[seat] = seated
	}
	p.roster = roster
	return nil
}

func (p *Player) actOnCount(kind wire.Kind, count uint64) {
	switch tick := sim.Tick(min(count, wire.MaxTick)); kind {
	case wire.KindTaken:
		p.commands.settle(count)
	case wire.KindOutvoted:
		p.outvoted(tick)
	default:
		p.voter.saveAfter, p.voter.saved = tick, nil
	}
}

func (p *Player) welcome(body []byte) error {
	var welcome wire.Welcome
	if err := welcome.Parse(body); err != nil {
		return err
	}
	if p.header == nil {
		if err := p.begin(&welcome); err != nil {
			p.fail(err)
			return nil
		}
		p.commands.taken = welcome.Taken
	}
	p.link.welcomed = true
	p.stats.Links++
	p.enterEpoch(&welcome)
	p.commands.settle(welcome.Taken)
	for _, command := range p.commands.waiting {
		p.link.channel.Post(wire.KindCommand, command)
	}
	if p.header.Mode == match.Relay {
		p.greetRelay()
	} else if p.frames.keep {
		// The report went with the old link, so ask for the repair again.
		p.link.channel.PostCount(wire.KindDesync, uint64(p.frames.frame.Tick))
	}
	return nil
}

func (p *Player) begin(welcome *wire.Welcome) error {
	var header match.Header
	if err := json.Unmarshal(welcome.Header, &header); err != nil {
		return fmt.Errorf("the room's header: %w", err)
	}
	err := header.CheckShape()
	switch rules := p.config.Rules; {
	case rules != nil:
		err = header.Check(rules)
	case header.Mode == match.State:
		err = match.Refuse(match.CodeUnknownMode, "state sync sends no frames, so it needs the game's rules")
	}
	if err != nil {
		return err
	}
	if welcome.Seat != sim.NoSeat && int(welcome.Seat) >= len(header.Players) {
		return fmt.Errorf("the room gave seat %d of %d", welcome.Seat, len(header.Players))
	}
	p.header, p.seat, p.roster = &header, welcome.Seat, header.Players
	p.frames.frame, p.inputs = p.newFrame(), newInputHistory(&header)
	if p.config.Rules != nil {
		p.timeline = newTimeline(p)
		p.events = eventFilter{rules: p.config.Rules, seat: p.seat, ownOnly: header.Mode == match.State}
	}
	if header.Mode == match.State {
		p.sync = newStateSync(p)
	}
	return nil
}

func (p *Player) restore(body []byte) error {
	var snapshot wire.Snapshot
	if snapshot.Parse(body) != nil || p.sync != nil {
		return wire.ErrMalformed
	}
	// The frames that it stands for may have been played while it was on its way.
	if !p.frames.reaches(snapshot.Offset) || (p.header.Mode == match.Relay && !p.load(snapshot.State)) {
		return nil
	}
	err := p.frames.restart(&snapshot, p.newFrame())
	if p.header.Mode == match.Relay {
		p.link.channel.PostCount(wire.KindLoaded, snapshot.Offset)
	} else if timeline := p.timeline; timeline != nil && err == nil {
		err = timeline.confirmed.Decode(snapshot.Tick, snapshot.State)
		timeline.restore(timeline.confirmed)
		// However old the snapshot is, no more than a window is predicted from its frames.
		p.clocks.playhead = min(p.clocks.playhead, timeOf(p.header, p.frames.newest+p.header.Ticks(predictionWindow)+1)-1)
	}
	if err != nil {
		p.fail(fmt.Errorf("the room's snapshot: %w", err))
	}
	p.stats.Snapshots++
	return nil
}
