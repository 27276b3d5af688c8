package room

import (
	"slices"

	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/sim"
)

// maxMailBeforeState holds states back from a link whose mail has piled up. A later
// delta covers what it missed.
const maxMailBeforeState = 16 << 10

// stateSync is what one player in state sync is known to have.
type stateSync struct {
	// viewer is the seat that Visible is asked about. With sim.NoSeat the link sees
	// all but the secrets, and shares its views with the others that do.
	viewer sim.Seat
	// baseline is what deltas go against. Nil stands for the zero world.
	baseline *view
	// Ticks from first to last have been sent.
	first, last, acked sim.Tick
	presence           []sim.Presence
	// events is working memory.
	events []byte
}

func (s *stateSync) shares() bool { return s.viewer == sim.NoSeat }

func (s *stateSync) ack(tick uint64) {
	if tick >= uint64(s.first) && tick <= uint64(s.last) {
		s.acked = max(s.acked, sim.Tick(tick))
	}
}

// addState adds what has changed since the link's baseline.
func (l *Link) addState(packet *wire.Packet) {
	room, feed := l.room, l.feed
	// A restored room that waits for its players would set their clocks wrong.
	if feed.tick == 0 || !(room.started || room.Ended()) || l.channel.Unacked() > maxMailBeforeState {
		return
	}
	if l.sync == nil {
		if l.sync = (&stateSync{viewer: sim.NoSeat, first: feed.tick}); room.Rules.Hides {
			l.sync.viewer = l.pass.Seat
		}
	}
	sync := l.sync
	if sync.acked > sync.baseline.tick() {
		room.moveBaselines(feed, sync.acked)
	}
	if sync.baseline.tick() == feed.tick {
		return
	}
	l.postPresence()
	visible := feed.views.of(feed.state, sync.viewer)
	defer feed.views.release(visible)
	delta := wire.Delta{Tick: feed.tick, Base: sync.baseline.tick(), Data: room.deltaTo(visible, sync)}
	sync.last = feed.tick
	carried := l.channel.Carries(len(delta.Data))
	if carried {
		packet.Sections |= wire.HasState
		packet.State = delta
	} else {
		room.packet = delta.Append(room.packet[:0])
		l.channel.Post(wire.KindDelta, room.packet)
	}
	// What is sure to arrive needs no acknowledgement.
	if !carried || l.channel.Reliable() {
		feed.views.replace(&sync.baseline, visible)
	}
}

// moveBaselines serves all the links that have acknowledged a tick, so that its state
// is read back only once. Visible depends on the state alone, so this gives each what
// it was sent.
func (r *Room) moveBaselines(feed *feed, acked sim.Tick) {
	past, _ := r.spareStates()
	if !feed.recall(past, acked) {
		return
	}
	var shared *view
	for _, link := range r.links {
		sync := link.sync
		if link.feed != feed || sync == nil || sync.acked != acked || sync.baseline.tick() >= acked {
			continue
		}
		if sync.shares() && shared != nil {
			feed.views.replace(&sync.baseline, shared)
			continue
		}
		feed.views.release(sync.baseline)
		if sync.baseline = feed.views.filter(past, sync.viewer); sync.shares() {
			shared = sync.baseline
		}
	}
}

// deltaTo returns the way from a link's baseline to a view, in working memory.
func (r *Room) deltaTo(visible *view, sync *stateSync) []byte {
	switch base := sync.baseline; {
	case base == nil:
		zero, _ := r.spareStates()
		zero.Clear()
		r.message = visible.state.AppendDelta(r.message[:0], zero)
	case sync.shares():
		return base.deltaTo(visible)
	default:
		r.message = visible.state.AppendDelta(r.message[:0], base.state)
	}
	return r.message
}

// RenderState returns what a function makes of the last state that a reliable link was sent.
// Links that see the same share the result, so the function must be the same for all.
func (l *Link) RenderState(render func(sim.State) []byte) (sim.Tick, []byte) {
	shown := l.sync.baseline
	if shown.rendered == nil {
		shown.rendered = render(shown.state)
	}
	return shown.tick(), shown.rendered
}

func (l *Link) postPresence() {
	presence, room := l.feed.frame.Presence, l.room
	if slices.Equal(presence, l.sync.presence) {
		return
	}
	l.sync.presence, room.message = append(l.sync.presence[:0], presence...), room.message[:0]
	for _, driver := range presence {
		room.message = append(room.message, byte(driver))
	}
	l.channel.Post(wire.KindPresence, room.message)
}
