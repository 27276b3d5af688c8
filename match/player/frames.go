package player

import (
	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/sim"
)

// maxUnplayed bounds the log that waits to be played. It is hours of a match.
const maxUnplayed = 32 << 20

// frameBuffer is the part of the log that has arrived and not been played.
type frameBuffer struct {
	inbox wire.Inbox
	// frame is the last one played, and played is the offset after it.
	frame  wire.Frame
	played uint64
	// newest is the last whole frame that has arrived, and whole the offset after it.
	newest sim.Tick
	whole  uint64
	// keep holds on to played frames, for a snapshot to go back to.
	keep bool
}

// from returns the log from an offset that has not been discarded.
func (b *frameBuffer) from(offset uint64) []byte {
	unread := b.inbox.Unread()
	return unread[uint64(len(unread))-(b.inbox.Next()-offset):]
}

func (b *frameBuffer) accept(segment wire.Segment) bool {
	accepted := b.inbox.Accept(segment, maxUnplayed)
	b.count()
	return accepted
}

func (b *frameBuffer) count() {
	for {
		_, size := wire.CutRecord(b.from(b.whole))
		if size == 0 {
			return
		}
		b.whole += uint64(size)
		b.newest++
	}
}

func (b *frameBuffer) waiting() bool { return b.frame.Tick < b.newest }

// next plays one waiting frame.
func (b *frameBuffer) next() error {
	record, size := wire.CutRecord(b.from(b.played))
	b.played += uint64(size)
	if !b.keep {
		b.inbox.Discard(len(b.inbox.Unread()) - len(b.from(b.played)))
	}
	return b.frame.Apply(record)
}

// reaches reports whether the log can be taken up from an offset.
func (b *frameBuffer) reaches(offset uint64) bool {
	return offset+uint64(len(b.inbox.Unread())) >= b.inbox.Next()
}

// restart goes on from a snapshot's frame.
func (b *frameBuffer) restart(snapshot *wire.Snapshot, empty wire.Frame) error {
	if snapshot.Offset > b.inbox.Next() {
		b.inbox.Seek(snapshot.Offset)
	}
	b.frame, b.keep = empty, false
	err := b.frame.Apply(snapshot.Frame)
	b.frame.Tick, b.newest = snapshot.Tick, snapshot.Tick
	b.played, b.whole = snapshot.Offset, snapshot.Offset
	b.count()
	return err
}
