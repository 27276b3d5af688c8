package player

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/sim"
)

const (
	// maxUnreadMail bounds a snapshot.
	maxUnreadMail = 64 << 20
	// idleEvery is how often a packet goes up when there is no input to send.
	idleEvery = 50 * time.Millisecond
	// leaveRepeats is how often a goodbye is sent in datagrams.
	leaveRepeats = 3
)

// link is the player's present connection.
type link struct {
	sender            wire.Sender
	channel           wire.Channel
	greeted, welcomed bool
	attached, sent    time.Duration
	packet            []byte
}

// Attach gives the player a new transport in place of any earlier one.
func (p *Player) Attach(sender wire.Sender, reliable bool, now time.Duration) {
	p.link = link{sender: sender, attached: now, packet: p.link.packet}
	p.link.channel.Open(sender, reliable, wire.MaxUpstream)
	// The room may have played these already, and a tap must not count twice.
	p.inputs.ack(p.inputs.newest)
	p.clocks.running = false
	p.send(now)
}

// Detach stops sending, until the next Attach.
func (p *Player) Detach() { p.link.sender, p.link.welcomed = nil, false }

// Connected reports whether the room has answered on the present link.
func (p *Player) Connected() bool { return p.link.welcomed }

// Leave tells the room not to hold the seat, and detaches.
func (p *Player) Leave() {
	if p.link.sender == nil {
		return
	}
	goodbye := wire.AppendClosing(nil, &match.Refusal{Code: match.CodeLeft})
	for sent := 0; sent == 0 || (sent < leaveRepeats && !p.link.channel.Reliable()); sent++ {
		p.link.sender.Send(goodbye)
	}
	p.Detach()
}

func (p *Player) send(now time.Duration) {
	link := &p.link
	var packet wire.Packet
	if !link.channel.Reliable() || !link.greeted {
		packet.Sections |= wire.HasAck
		packet.Ack = p.frames.inbox.Next()
	}
	if link.welcomed {
		p.inputs.fill(&packet, now)
	}
	link.channel.Send(&packet, nil, &link.packet)
	if link.channel.Reliable() {
		p.inputs.ack(p.inputs.newest)
	}
	link.greeted, link.sent = true, now
	p.stats.BytesUp += int64(len(link.packet))
}

// Receive takes a packet from the room, and when it arrived. A refusal ends the
// link, and says whether a new one may succeed.
func (p *Player) Receive(data []byte, arrived time.Duration) *match.Refusal {
	p.stats.BytesDown += int64(len(data))
	var packet wire.Packet
	err := packet.Parse(data)
	if err == nil && packet.Has(wire.Closing) {
		return packet.Reason
	}
	if err == nil {
		err = p.link.channel.Receive(&packet, maxUnreadMail)
	}
	if err == nil {
		err = p.readMail(arrived)
	}
	if err == nil && p.link.welcomed {
		err = p.receiveFlows(&packet, arrived)
	}
	if err != nil {
		return match.Refuse(match.CodeBrokenStream, "from the room: %v", err)
	}
	return nil
}

func (p *Player) receiveFlows(packet *wire.Packet, arrived time.Duration) error {
	if packet.Has(wire.HasAck) {
		p.inputs.ack(sim.Tick(min(packet.Ack, wire.MaxTick)))
	}
	if packet.Has(wire.HasTiming) {
		p.observeTiming(packet.Timing, arrived)
	}
	if !packet.Has(wire.HasLog) {
		return nil
	}
	before := p.frames.newest
	if !p.frames.accept(packet.Log) && p.link.channel.Reliable() {
		return wire.ErrBrokenStream
	}
	if p.frames.newest > before && p.config.OnArrival != nil {
		p.config.OnArrival(p.frames.newest, arrived)
	}
	if packet.Has(wire.HasBacklog) {
		p.stats.Live = max(p.stats.Live, packet.Backlog)
	} else if p.frames.newest > before {
		p.observeFrames(before+1, p.frames.newest, arrived)
	}
	return nil
}

func (p *Player) readMail(arrived time.Duration) (err error) {
	for err == nil && p.err == nil {
		kind, body, ok := p.link.channel.Peek()
		switch {
		case !ok:
			return nil
		case kind == wire.KindWelcome:
			err = p.welcome(body, arrived)
		case !p.link.welcomed:
			err = wire.ErrMalformed
		case kind == wire.KindSnapshot:
			err = p.restore(body)
		case kind == wire.KindTaken:
			var taken uint64
			if taken, err = wire.ParseCount(body); err == nil {
				p.commands.settle(taken)
			}
		case kind == wire.KindOutcome:
			p.outcome = new(match.Outcome)
			err = json.Unmarshal(body, p.outcome)
		}
		p.link.channel.Pop()
	}
	return err
}

func (p *Player) welcome(body []byte, arrived time.Duration) error {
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
	p.stats.RoundTrip = arrived - p.link.attached
	p.commands.settle(welcome.Taken)
	for _, command := range p.commands.waiting {
		p.link.channel.Post(wire.KindCommand, command)
	}
	if p.frames.keep {
		// The report went with the old link, so ask for the repair again.
		p.link.channel.Post(wire.KindDesync, wire.AppendCount(nil, uint64(p.frames.frame.Tick)))
	}
	return nil
}

func (p *Player) begin(welcome *wire.Welcome) error {
	var header match.Header
	if err := json.Unmarshal(welcome.Header, &header); err != nil {
		return fmt.Errorf("the room's header: %w", err)
	}
	err := header.CheckShape()
	if p.config.Rules != nil {
		err = header.Check(p.config.Rules)
	}
	if err != nil {
		return err
	}
	if welcome.Seat != sim.NoSeat && int(welcome.Seat) >= len(header.Players) {
		return fmt.Errorf("the room gave seat %d of %d", welcome.Seat, len(header.Players))
	}
	p.header, p.seat = &header, welcome.Seat
	p.frames.frame, p.inputs = p.newFrame(), newInputHistory(&header)
	if p.config.Rules != nil {
		p.timeline = newTimeline(p)
		p.events = eventFilter{rules: p.config.Rules, seat: p.seat}
	}
	return nil
}

func (p *Player) restore(body []byte) error {
	var snapshot wire.Snapshot
	if err := snapshot.Parse(body); err != nil {
		return err
	}
	if !p.frames.reaches(snapshot.Offset) {
		// The frames that the room feared lost have been played since.
		return nil
	}
	err := p.frames.restart(&snapshot, p.newFrame())
	if err == nil && p.timeline != nil {
		err = p.timeline.restore(&snapshot)
	}
	if err != nil {
		p.fail(fmt.Errorf("the room's snapshot: %w", err))
	}
	return nil
}
