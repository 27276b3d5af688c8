package room

import (
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/sim"
)

// maxMailBeforeEvents holds events back from a link whose mail has piled up. They are
// then lost: by the time that they arrived they would be muted.
const maxMailBeforeEvents = 256 << 10

func (l *Link) hearsEvents(feed *feed) bool {
	return l.feed == feed && l.sync != nil && l.channel.Unacked() <= maxMailBeforeEvents
}

// postEvents sends each link of a feed the last tick's events that it may see.
func (r *Room) postEvents(feed *feed, events sim.Events) {
	if r.Header.Mode != match.State || len(events) == 0 {
		return
	}
	feed.sharedEvents = wire.Stamped{Tick: feed.state.Tick()}.Append(feed.sharedEvents[:0])
	stamp := len(feed.sharedEvents)
	for _, link := range r.links {
		if link.hearsEvents(feed) && !link.sync.shares() {
			link.sync.events, feed.listeners = append(link.sync.events[:0], feed.sharedEvents...), append(feed.listeners, link)
		}
	}
	feed.sortEvents(r.Rules, events)
	for _, link := range r.links {
		if !link.hearsEvents(feed) {
			continue
		}
		message := link.sync.events
		if link.sync.shares() {
			message = feed.sharedEvents
		}
		if len(message) > stamp {
			link.channel.Post(wire.KindEvents, message)
		}
	}
}

// sortEvents decodes each event once, and hands it to the listeners that may see it.
func (f *feed) sortEvents(rules *sim.Rules, events sim.Events) {
	for event := range rules.SplitEvents(events) {
		value := f.state.DecodeEvent(event)
		if value == nil {
			continue
		}
		f.sharedEvents = append(f.sharedEvents, event...)
		for _, link := range f.listeners {
			if f.state.Shows(link.sync.viewer, value) {
				link.sync.events = append(link.sync.events, event...)
			}
		}
	}
	clear(f.listeners)
	f.listeners = f.listeners[:0]
}
