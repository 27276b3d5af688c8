package player

import (
	"slices"
	"time"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/sim"
)

// checkpointEvery is how often a relay's game is saved, in case of a rewind.
const checkpointEvery = 5 * time.Second

// checkpoint is a relay's game after a frame.
type checkpoint struct {
	frame  wire.Frame
	offset uint64
	saved  []byte
}

// enterEpoch drops whatever came from an earlier room and is not in this one's record.
func (p *Player) enterEpoch(welcome *wire.Welcome) {
	if p.stats.Epoch != 0 && p.stats.Epoch != welcome.Epoch {
		p.frames.inbox.DropHeld()
		p.outcome = nil
		ahead := p.frames.newest > welcome.KeptTick || p.frames.inbox.Next() > welcome.KeptOffset
		if p.link.stranded = ahead && !p.rewind(welcome.KeptTick); p.link.stranded {
			p.link.channel.Post(wire.KindStranded, nil)
			return
		}
	}
	p.stats.Epoch = welcome.Epoch
}

// rewind forgets the ticks after one, and reports whether it could. What is on
// show stays until the room's snapshot or state replaces it.
func (p *Player) rewind(kept sim.Tick) bool {
	void := max(0, p.frames.newest-kept)
	if p.header.Mode == match.Relay {
		if !p.rewindRelay(kept) {
			return false
		}
	} else {
		p.frames = frameBuffer{frame: p.newFrame()}
	}
	p.stats.Rewound, p.stats.Live, p.clocks.playhead = p.stats.Rewound+void, 0, 0
	p.events.confirmed = min(p.events.confirmed, kept)
	switch {
	case p.sync != nil:
		p.sync.remote, p.sync.events, p.sync.claims = newRemote(p, p.sync.current), nil, nil
		p.timeline.void = true
	case p.timeline != nil && kept == 0:
		p.timeline = newTimeline(p)
	case p.timeline != nil:
		p.timeline.void = true
	}
	return true
}

func (p *Player) rewindRelay(kept sim.Tick) bool {
	frames, voter := &p.frames, &p.voter
	voter.checkpoints = slices.DeleteFunc(voter.checkpoints, func(point checkpoint) bool { return point.frame.Tick > kept })
	if frames.frame.Tick > kept && p.config.OnFrame != nil {
		if len(voter.checkpoints) == 0 {
			return false
		}
		point := &voter.checkpoints[len(voter.checkpoints)-1]
		if p.config.Relay.Load(slices.Clone(point.saved)) != nil {
			return false
		}
		frames.frame.CopyFrom(&point.frame)
		frames.played, voter.finished = point.offset, false
	} else if frames.frame.Tick > kept {
		frames.frame, frames.played = p.newFrame(), 0
	}
	frames.inbox.Seek(frames.played)
	frames.newest, frames.whole, frames.keep, voter.saveAfter = frames.frame.Tick, frames.played, false, 0
	p.link.channel.PostCount(wire.KindLoaded, frames.played)
	return true
}

// keepCheckpoint follows each frame that a relay's game has played. It keeps the
// first, for a rewind to any tick but 0, and the last two.
func (p *Player) keepCheckpoint() {
	const most = 3
	voter, frame := &p.voter, &p.frames.frame
	if p.header.Mode != match.Relay || !p.config.Relay.canLoad() || voter.finished ||
		(len(voter.checkpoints) > 0 && frame.Tick%p.header.Ticks(checkpointEvery) != 0) {
		return
	}
	if len(voter.checkpoints) < most {
		voter.checkpoints = append(voter.checkpoints, checkpoint{frame: p.newFrame()})
	} else {
		voter.checkpoints[1], voter.checkpoints[2] = voter.checkpoints[2], voter.checkpoints[1]
	}
	point := &voter.checkpoints[len(voter.checkpoints)-1]
	point.frame.CopyFrom(frame)
	point.offset, point.saved = p.frames.played, append(point.saved[:0], p.config.Relay.Save()...)
}
