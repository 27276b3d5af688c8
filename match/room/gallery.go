package room

import (
	"time"

	"github.com/tickwell/tickwell/match/wire"
)

// gallery is the delayed feed that spectators watch, so that they cannot tell a
// player what is hidden. It exists only while there are spectators: it starts as
// a copy of the live feed, and opens when that copy is old enough.
type gallery struct {
	feed
	opens time.Duration
}

func (r *Room) spectatorsFeed(now time.Duration) *feed {
	if r.SpectatorDelay == 0 {
		return &r.live
	}
	if r.gallery == nil {
		frame := wire.NewFrame(len(r.seats), r.Header.InputSize)
		frame.CopyFrom(r.live.frame)
		r.gallery = &gallery{feed: feed{frame: &frame, tick: r.live.tick, end: r.live.end}, opens: now + r.SpectatorDelay}
		if r.live.state != nil {
			r.gallery.begin(&r.Header, r.live.state.Clone())
		}
	}
	return &r.gallery.feed
}

// advanceGallery plays the frames that are old enough.
func (r *Room) advanceGallery(now time.Duration) {
	gallery := r.gallery
	if r.spectators == 0 {
		r.gallery = nil
		return
	}
	for gallery.tick < r.live.tick && r.Deadline(gallery.tick+1)+r.SpectatorDelay <= now {
		record, size := wire.CutRecord(r.log.tail.From(gallery.end))
		// The room wrote the record itself.
		_ = gallery.frame.Apply(record)
		if gallery.state != nil {
			events, _, _ := gallery.step()
			r.postEvents(&gallery.feed, events)
		}
		gallery.tick, gallery.end = gallery.frame.Tick, gallery.end+uint64(size)
	}
}

// mayWatch is false for a spectator whose gallery has yet to open.
func (l *Link) mayWatch(now time.Duration) bool {
	return l.feed == &l.room.live || now >= l.room.gallery.opens
}
