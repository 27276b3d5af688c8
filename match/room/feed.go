package room

import (
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/sim"
	"github.com/tickwell/tickwell/sim/layout"
)

// feed is the match as far as some links may see it: live, or delayed for
// spectators.
type feed struct {
	// frame is the last tick's, and end is the offset after it in the log.
	frame *wire.Frame
	tick  sim.Tick
	end   uint64
	// rendered is what RenderFrame has made of the frame of renderedTick.
	rendered     []byte
	renderedTick sim.Tick

	// The rest is unused in a relay.
	state sim.State
	// history is a ring of the last ticks' encoded states. Running the rules
	// again would not do: if they are not deterministic, it gives another state.
	history [][]byte
	// first is the earliest tick that history has had.
	first sim.Tick
	views views
	// listeners and sharedEvents are working memory.
	listeners    []*Link
	sharedEvents []byte
}

func (f *feed) begin(header *match.Header, state sim.State) {
	f.state, f.first = state, state.Tick()
	f.history = make([][]byte, header.Ticks(wire.History)+sim.Tick(2*header.TicksPerTurn))
	f.remember()
}

// step runs the rules over the feed's frame.
func (f *feed) step() (events sim.Events, result *sim.Result, checksum uint32) {
	events, result = f.state.Step(f.frame.Inputs, f.frame.Presence, f.frame.Commands)
	return events, result, uint32(layout.Sum(f.remember()))
}

func (f *feed) remember() []byte {
	encoding := &f.history[int(f.state.Tick())%len(f.history)]
	*encoding = f.state.Append((*encoding)[:0])
	return *encoding
}

// encodingAt returns a tick's encoded state, or nil if it is not kept.
func (f *feed) encodingAt(tick sim.Tick) []byte {
	if tick < f.first || tick > f.tick || int(f.tick-tick) >= len(f.history) {
		return nil
	}
	return f.history[int(tick)%len(f.history)]
}

// RenderFrame returns what a function makes of a tick's frame. Links that are up to date
// share the result, so the function must be the same for all.
func (l *Link) RenderFrame(tick sim.Tick, render func() []byte) []byte {
	feed := l.feed
	if tick != feed.tick {
		return render()
	}
	if feed.renderedTick != tick {
		feed.rendered, feed.renderedTick = render(), tick
	}
	return feed.rendered
}

// recall sets a state to a past tick's, and reports whether that is kept.
func (f *feed) recall(into sim.State, tick sim.Tick) bool {
	encoding := f.encodingAt(tick)
	return encoding != nil && into.Decode(tick, encoding) == nil
}
