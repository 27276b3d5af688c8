package room

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/record"
	"github.com/tickwell/tickwell/match/replay"
	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/sim"
)

// resumeWait is how long a restored match waits for the other players once the first is back.
const resumeWait = 300 * time.Millisecond

// ErrPanicked is wrapped with the value of a panic in Rebuild.
var ErrPanicked = errors.New("the rules panicked")

// Rebuilt is a match that has been worked out from its record.
type Rebuilt struct {
	*record.Record
	frame wire.Frame
	state sim.State
}

// Rebuild runs the frames since a record's last snapshot, which takes some
// milliseconds, and calls stepped after each. Rules are nil for a relay. An aborted
// match needs none, since it shows nothing more.
func Rebuild(recorded *record.Record, rules *sim.Rules, stepped func()) (rebuilt *Rebuilt, err error) {
	header, log := &recorded.Header, recorded.Log
	rebuilt = &Rebuilt{Record: recorded, frame: wire.NewFrame(len(header.Players), header.InputSize)}
	frame := &rebuilt.frame
	if recorded.Summary != nil && recorded.Summary.Ending == match.Aborted {
		frame.Tick = recorded.Tick
		return rebuilt, nil
	}
	defer func() {
		if failure := recover(); failure != nil {
			rebuilt, err = nil, fmt.Errorf("%w: %v", ErrPanicked, failure)
		}
	}()
	if header.Mode != match.Relay {
		if err := header.Check(rules); err != nil {
			return nil, err
		}
		rebuilt.state = rules.NewState(header.Setup())
	}
	if snapshot := recorded.Snapshot; snapshot != nil {
		if err := cmp.Or(frame.Apply(snapshot.Frame), rebuilt.state.Decode(snapshot.Tick, snapshot.State)); err != nil {
			return nil, fmt.Errorf("the snapshot of tick %d: %w", snapshot.Tick, err)
		}
		frame.Tick, log = snapshot.Tick, log[snapshot.Offset:]
	}
	if err := rebuilt.run(log, stepped); err != nil {
		return nil, err
	}
	return rebuilt, nil
}

func (b *Rebuilt) run(log []byte, stepped func()) error {
	for frame := &b.frame; len(log) > 0; {
		encoded, size := wire.CutRecord(log)
		if err := frame.Apply(encoded); err != nil {
			return fmt.Errorf("the frame of tick %d: %w", frame.Tick, err)
		}
		if log = log[size:]; b.state != nil {
			b.state.Step(frame.Inputs, frame.Presence, frame.Commands)
		}
		stepped()
	}
	if b.state != nil && b.frame.Tick > 0 && uint32(b.state.Checksum()) != b.frame.Checksum {
		return fmt.Errorf("the rules give another state at tick %d than they did: they have changed, or are not deterministic", b.frame.Tick)
	}
	return nil
}

// Restore opens a room that takes a match up where its record ends, in the
// record's last epoch. No tick runs until a player is back.
func Restore(config Config, from *Rebuilt, start time.Duration) *Room {
	config.Header = from.Header
	room := newRoom(config, start)
	room.epochs, room.roster, room.summary.Joined = from.Epochs, from.Roster(), from.Joined
	room.opened -= time.Duration(from.Tick) * time.Second / time.Duration(from.Header.TickRate)
	room.frame.CopyFrom(&from.frame)
	room.restoreLog(from)
	if from.state != nil {
		room.live.begin(&room.Header, from.state)
	} else {
		room.carried = map[Pass]bool{}
	}
	// Every link is told of every seat, since it may have heard of a void admission.
	room.rosterVersion = 1
	for i, recorded := range from.Seats {
		room.restoreSeat(sim.Seat(i), recorded)
	}
	if from.Summary != nil {
		room.summary, room.ended, room.recording.ended = *from.Summary, start, true
		if from.Summary.Ending == match.Aborted {
			room.summary.Failure = cmp.Or(from.Summary.Failure, from.Summary.Reason, string(match.Aborted))
		}
	}
	return room
}

func (r *Room) restoreLog(from *Rebuilt) {
	end := uint64(len(from.Log))
	// With rules, whoever is not at the end gets a snapshot. A player that has had to
	// go back relies on that.
	kept := end
	if from.state == nil {
		kept -= min(end, replay.ChunkSize)
	}
	r.log.tail, r.log.recorded = wire.Segment{Offset: kept, Data: slices.Clone(from.Log[kept:])}, end
	r.live.tick, r.live.end, r.recording.offset = from.Tick, end, end
	if from.Snapshot != nil {
		r.recording.lastSnapshot = from.Snapshot.Tick
	}
}

func (r *Room) restoreSeat(index sim.Seat, recorded record.Seat) {
	seat := &r.seats[index]
	seat.tenure, seat.awaited, seat.arriving = recorded.Tenure, recorded.Awaited, recorded.Arriving
	seat.commands, seat.unlinked, seat.rosterVersion = recorded.Commands, r.live.tick, r.rosterVersion
	seat.recorded = recordedSeat{Hold: recorded.Hold, commands: recorded.Commands}
	if recorded.Came {
		seat.reserved = 0
	}
	if r.carried != nil && recorded.Came && recorded.Awaited {
		r.carried[Pass{Seat: index, Tenure: recorded.Tenure}] = false
	}
	if r.frame.Presence[index] == sim.Human {
		seat.input, seat.fresh = append(seat.input[:0], r.frame.Inputs[index]...), r.live.tick
	}
}

// readyToResume does not let bots decide a match that nobody is back in.
func (r *Room) readyToResume(now time.Duration) bool {
	back, missing := false, false
	for i := range r.seats {
		if seat := &r.seats[i]; seat.link != nil && seat.link.greeted {
			back = true
		} else if seat.awaited && r.frame.Presence[i] == sim.Human {
			missing = true
		}
	}
	if back && r.resumeBy == 0 {
		r.resumeBy = now + resumeWait
	}
	return back && (!missing || now >= r.resumeBy)
}

// Epoch changes whenever the match is restored.
func (r *Room) Epoch() uint32 { return r.epochs[len(r.epochs)-1].ID }

// KeptOf returns how much of what a player was sent in an epoch is still true.
func (r *Room) KeptOf(epoch uint32) (tick sim.Tick, offset uint64) {
	at := slices.IndexFunc(r.epochs, func(known record.Epoch) bool { return known.ID == epoch })
	switch {
	case epoch == 0 || at == len(r.epochs)-1:
		return r.live.tick, r.live.end
	case at < 0:
		return 0, 0
	}
	return r.epochs[at+1].Tick, r.epochs[at+1].Offset
}

// Strand is for a relay's player who has played void frames and cannot go back. That is
// the player's own loss, unless it is that of most, who could have voted for any result.
func (l *Link) Strand() {
	room := l.room
	if _, counts := room.carried[l.pass]; counts && !room.Ended() {
		room.carried[l.pass] = true
		stranded := 0
		for _, is := range room.carried {
			if is {
				stranded++
			}
		}
		room.stranded = 2*stranded > len(room.carried)
	}
	// Those who stay hear that the match is aborted.
	l.stranded = !room.stranded && room.summary.Ending != match.Aborted
}

// Leave closes the room's links without ending its match, which goes on in
// another room.
func (r *Room) Leave(reason *match.Refusal) {
	for _, link := range slices.Backward(r.links) {
		link.close(reason)
	}
}
