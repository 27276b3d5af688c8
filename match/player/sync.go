package player

import (
	"slices"
	"time"

	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/sim"
)

// maxWaitingEvents bounds those whose tick is not on show yet. Later ones are dropped.
const maxWaitingEvents = 1 << 16

// stateSync is the player's side of state sync. The room's states feed the
// remote world, and each is also where the timeline starts to predict from.
type stateSync struct {
	*remote
	// events wait for the remote world to reach their tick.
	events []stampedEvent
	// claims are the player's recent ones. They are predicted until the room
	// has had time to apply them.
	claims   []wire.Claim
	seen     sim.State
	commands []sim.Command
	report   func(command []byte)
	message  []byte
}

type stampedEvent struct {
	tick  sim.Tick
	event sim.Events
}

func newStateSync(player *Player) *stateSync {
	timeline := player.timeline
	// What Init made without the seed is not the room's world.
	for _, state := range []sim.State{timeline.confirmed, timeline.previous, timeline.current} {
		state.Clear()
	}
	sync := &stateSync{remote: newRemote(player, timeline.confirmed), seen: timeline.confirmed.Clone()}
	sync.report = sync.claim
	return sync
}

func (p *Player) receiveDelta(delta wire.Delta, arrived time.Duration) error {
	if p.sync == nil {
		return wire.ErrMalformed
	}
	state, err := p.sync.receive(delta)
	if state == nil {
		return err
	}
	before := p.frames.newest
	p.frames.newest, p.frames.frame.Tick = delta.Tick, delta.Tick
	p.arrive(before, arrived, true)
	p.timeline.restore(state)
	p.events.expire(delta.Tick - 2*p.header.Ticks(eventShift))
	p.sync.claims = slices.DeleteFunc(p.sync.claims, func(claim wire.Claim) bool {
		return claim.Own < delta.Tick-p.header.Ticks(wire.MaxRewind)
	})
	return nil
}

func (p *Player) receivePresence(body []byte) error {
	presence := p.frames.frame.Presence
	if p.sync == nil || len(body) != len(presence) {
		return wire.ErrMalformed
	}
	for seat, driver := range body {
		presence[seat] = min(sim.Presence(driver), sim.Robot)
	}
	return nil
}

func (p *Player) receiveEvents(body []byte) error {
	var stamped wire.Stamped
	if stamped.Parse(body) != nil || p.sync == nil {
		return wire.ErrMalformed
	}
	for event := range p.config.Rules.SplitEvents(stamped.Data) {
		if p.events.settle(event) || len(p.sync.events) == maxWaitingEvents {
			continue
		}
		waiting := slices.Grow(p.sync.events, 1)[:len(p.sync.events)+1]
		last := &waiting[len(waiting)-1]
		last.tick, last.event, p.sync.events = stamped.Tick, append(last.event[:0], event...), waiting
	}
	return nil
}

// releaseEvents passes on the events that the remote world has reached.
func (s *stateSync) releaseEvents() {
	kept := 0
	for at, waiting := range s.events {
		if waiting.tick <= s.tick {
			s.player.events.enqueue(waiting.tick, waiting.event)
			continue
		}
		// Swapping keeps every buffer for reuse.
		s.events[kept], s.events[at] = waiting, s.events[kept]
		kept++
	}
	s.events = s.events[:kept]
}

// findHits claims what the player's entities hit in the world as it is drawn.
func (s *stateSync) findHits() {
	if player := s.player; player.link.welcomed && player.outcome == nil {
		s.seen.CopyFrom(s.current)
		s.seen.Overlay(player.timeline.current, player.seat)
		s.seen.Claim(player.seat, s.report)
	}
}

func (s *stateSync) claim(command []byte) {
	player := s.player
	if slices.ContainsFunc(s.claims, func(earlier wire.Claim) bool { return player.config.Rules.SameClaim(earlier.Command, command) }) {
		return
	}
	own := player.timeline.current.Tick()
	claim := wire.Claim{Own: own, Seen: min(s.tick, own), Command: slices.Clone(command)}
	s.claims, s.message = append(s.claims, claim), claim.Append(s.message[:0])
	player.link.channel.Post(wire.KindClaim, s.message)
	if player.config.OnClaim != nil {
		player.config.OnClaim(claim.Command)
	}
}

// claimsFor returns the claims to predict on a tick, as commands. One that is
// overdue is tried on the first tick of each prediction.
func (s *stateSync) claimsFor(tick, confirmed sim.Tick) []sim.Command {
	s.commands = s.commands[:0]
	for _, claim := range s.claims {
		if max(claim.Own, confirmed)+1 == tick {
			s.commands = append(s.commands, sim.Command{Seat: s.player.seat, Data: claim.Command})
		}
	}
	return s.commands
}
