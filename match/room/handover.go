package room

import (
	"encoding/binary"
	"slices"
	"time"

	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/sim"
)

// handoverTime is how long a player has to save and send its state.
const handoverTime = 30 * time.Second

// handoverRest spaces handovers, which cost the donor its upload.
const handoverRest = 3 * time.Second

// handover passes one relay player's state to those who are far behind or out
// of sync. It is saved on a tick that is voted on, so that it can be checked.
type handover struct {
	// donor is nil while there is no handover.
	donor *Link
	tick  sim.Tick
	// snapshot has its place in the log once the tick has run.
	snapshot wire.Snapshot
	saved    []byte
	whole    bool
	// asked counts the handovers so far, so that donors take turns.
	asked int
	// restUntil is the first tick on which the next may begin.
	restUntil sim.Tick
}

func (v *votes) hearHandover(link *Link, kind wire.Kind, body []byte) error {
	switch kind {
	case wire.KindCanSave:
		link.voter.canSave = link.seat != nil
	case wire.KindWantSaved:
		// A live state would let a delayed spectator skip its delay.
		link.voter.wantsSaved = link.feed == &v.room.live
	case wire.KindSaved:
		var saved wire.Stamped
		if err := saved.Parse(body); err != nil {
			return err
		}
		if handover := &v.handover; link == handover.donor && saved.Tick == handover.tick && !handover.whole {
			handover.saved, handover.whole = append(handover.saved, saved.Data...), len(saved.Data) == 0
		}
		if len(v.handover.saved) > wire.MaxSavedSize {
			v.endHandover()
		}
	case wire.KindLoaded:
		offset, err := wire.ParseCount(body)
		if err != nil || offset > link.feed.end {
			return wire.ErrMalformed
		}
		if offset > link.log.Acked {
			link.log.Seek(offset)
		}
	default:
		return wire.ErrMalformed
	}
	return nil
}

func (v *votes) passOnSaved() {
	room, handover := v.room, &v.handover
	ballot := v.ballotAt(handover.tick)
	switch {
	case handover.donor == nil:
		v.askForSaved()
	case room.live.tick == handover.tick:
		handover.snapshot = wire.Snapshot{Tick: handover.tick, Offset: room.live.end, Frame: room.frame.AppendWhole(nil)}
	case handover.whole && ballot != nil && ballot.counted:
		if vote, voted := ballot.values[handover.donor.pass.Seat]; voted && !ballot.tied && vote == ballot.verdict {
			handover.snapshot.State = append(binary.LittleEndian.AppendUint32(nil, vote), handover.saved...)
			v.deliver(handover.snapshot.Append(nil))
		}
		v.endHandover()
	case (handover.donor.closed && !handover.whole) || room.live.tick > handover.tick+room.Header.Ticks(handoverTime):
		v.endHandover()
	}
}

func (v *votes) endHandover() {
	v.handover = handover{asked: v.handover.asked, restUntil: v.room.live.tick + v.room.Header.Ticks(handoverRest)}
}

func (v *votes) askForSaved() {
	room := v.room
	if room.live.tick < v.handover.restUntil || !slices.ContainsFunc(room.links, func(link *Link) bool { return link.voter.wantsSaved }) {
		return
	}
	for range room.links {
		v.handover.asked++
		donor := room.links[v.handover.asked%len(room.links)]
		if !donor.voter.canSave || donor.voter.wantsSaved || donor.voter.outvoted {
			continue
		}
		v.handover.donor, v.handover.tick = donor, room.live.tick+1
		for !wire.IsVoted(&room.Header, v.handover.tick) {
			v.handover.tick++
		}
		donor.channel.PostCount(wire.KindSave, uint64(v.handover.tick))
		return
	}
}

func (v *votes) deliver(snapshot []byte) {
	for _, link := range v.room.links {
		if link.voter.wantsSaved {
			link.voter.wantsSaved = false
			link.channel.Post(wire.KindSnapshot, snapshot)
		}
	}
}
