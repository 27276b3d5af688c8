package room

import (
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/sim"
)

// votingTime is how long a ballot waits for players who have not voted.
const votingTime = 5 * time.Second

// forfeitAfter is how long a player can be cut off and still have a say in who won.
const forfeitAfter = 30 * time.Second

// votes is how a relay, which has no rules to run, finds out what is true. The
// players vote on their checksum once a second, and on the winner.
//
// While any of those who began the match has a say, latecomers have none. Otherwise a
// player who is losing could fill the free seats with guests, and outvote the rest.
type votes struct {
	room      *Room
	checksums []*ballot
	winner    *ballot
	disputed  bool
	handover  handover
}

// voter is a link's part in the votes.
type voter struct {
	outvoted bool
	// canSave is a player who can give its state, and wantsSaved one who is
	// waiting for another's.
	canSave, wantsSaved bool
}

type ballot struct {
	tick sim.Tick
	// founders are the values of those who began the match.
	values, founders map[sim.Seat]uint32
	// Once it is counted, verdict is the value with the most votes, unless tied.
	counted, tied bool
	verdict       uint32
}

func newBallot(tick sim.Tick) *ballot {
	return &ballot{tick: tick, values: map[sim.Seat]uint32{}, founders: map[sim.Seat]uint32{}}
}

func (b *ballot) cast(voter Pass, value uint32) {
	if b.values[voter.Seat] = value; voter.Tenure == 0 {
		b.founders[voter.Seat] = value
	}
}

func (b *ballot) count() {
	counts, most, values := map[uint32]int{}, 0, b.values
	if len(b.founders) > 0 {
		values = b.founders
	}
	for _, value := range values {
		counts[value]++
	}
	for value, count := range counts {
		if count > most {
			b.verdict, b.tied, most = value, false, count
		} else if count == most {
			b.tied = true
		}
	}
	b.counted = true
}

// turnout compares the votes with the players who are connected, or were within
// so long.
func (v *votes) turnout(b *ballot, grace time.Duration) (voted, silent int) {
	room, silentFounders := v.room, 0
	for i := range room.seats {
		seat := &room.seats[i]
		expected := seat.link != nil || (seat.awaited && room.live.tick-seat.unlinked < room.Header.Ticks(grace))
		if _, has := b.values[sim.Seat(i)]; expected && !has {
			if silent++; seat.tenure == 0 {
				silentFounders++
			}
		}
	}
	if len(b.founders)+silentFounders > 0 {
		return len(b.founders), silentFounders
	}
	return len(b.values), silent
}

func (v *votes) expired(b *ballot) bool {
	return v.room.live.tick-b.tick > v.room.Header.Ticks(votingTime)
}

func (v *votes) ballotAt(tick sim.Tick) *ballot {
	if at := slices.IndexFunc(v.checksums, func(b *ballot) bool { return b.tick == tick }); at >= 0 {
		return v.checksums[at]
	}
	return nil
}

func (v *votes) hear(link *Link, kind wire.Kind, body []byte) error {
	switch {
	case kind == wire.KindChecksum && link.seat != nil:
		return v.hearChecksum(link, body)
	case kind == wire.KindWinner && link.seat != nil:
		winner, err := wire.ParseCount(body)
		if err != nil || v.room.Header.CheckWinner(int(min(winner, math.MaxInt32))-1) != nil {
			return wire.ErrMalformed
		}
		if v.winner == nil {
			v.winner = newBallot(v.room.live.tick)
		}
		v.winner.cast(link.pass, uint32(winner))
		return nil
	}
	return v.hearHandover(link, kind, body)
}

func (v *votes) hearChecksum(link *Link, body []byte) error {
	var vote wire.Stamped
	if vote.Parse(body) != nil || len(vote.Data) != 4 || vote.Tick > v.room.live.tick || !wire.IsVoted(&v.room.Header, vote.Tick) {
		return wire.ErrMalformed
	}
	ballot := v.ballotAt(vote.Tick)
	if ballot == nil {
		if ballot = newBallot(vote.Tick); v.expired(ballot) {
			return nil
		}
		v.checksums = append(v.checksums, ballot)
	}
	ballot.cast(link.pass, binary.LittleEndian.Uint32(vote.Data))
	if ballot.counted && !ballot.tied {
		v.judge(ballot, link.pass.Seat)
	}
	return nil
}

func (v *votes) tick(now time.Duration) {
	for _, ballot := range v.checksums {
		if _, silent := v.turnout(ballot, 0); !ballot.counted && (silent == 0 || v.expired(ballot)) {
			v.decide(ballot)
		}
	}
	v.passOnSaved()
	v.checksums = slices.DeleteFunc(v.checksums, func(b *ballot) bool { return v.expired(b) && b.tick != v.handover.tick })
	if v.winner == nil {
		return
	}
	// A few players can neither end the match for the rest, nor start the wait
	// for them early.
	voted, silent := v.turnout(v.winner, forfeitAfter)
	if voted <= silent {
		v.winner.tick = v.room.live.tick
	}
	if silent == 0 || v.expired(v.winner) {
		if v.winner.count(); v.winner.tied {
			v.room.end(match.Disputed, sim.Draw, now)
		} else {
			v.room.end(match.Finished, int(v.winner.verdict)-1, now)
		}
	}
}

func (v *votes) decide(ballot *ballot) {
	ballot.count()
	seats := slices.Sorted(maps.Keys(ballot.values))
	if ballot.tied && !v.disputed {
		report := match.Desync{Seat: sim.NoSeat, Disputed: true, Tick: ballot.tick}
		for _, seat := range seats {
			report.Fields = append(report.Fields, fmt.Sprintf("seat %d has checksum %08x", seat, ballot.values[seat]))
		}
		v.room.report(report)
	}
	if v.disputed = ballot.tied; !ballot.tied {
		for _, seat := range seats {
			v.judge(ballot, seat)
		}
	}
}

// judge reports a seat once for each run of lost votes, and tells it every time.
func (v *votes) judge(ballot *ballot, seat sim.Seat) {
	link, value := v.room.seats[seat].link, ballot.values[seat]
	if value != ballot.verdict && (link == nil || !link.voter.outvoted) {
		field := fmt.Sprintf("checksum: most clients %08x, this client %08x", ballot.verdict, value)
		v.room.report(match.Desync{Seat: seat, Tick: ballot.tick, Fields: []string{field}})
	}
	if link == nil || !link.welcomed {
		return
	}
	if link.voter.outvoted = value != ballot.verdict; link.voter.outvoted {
		link.channel.PostCount(wire.KindOutvoted, uint64(ballot.tick))
	}
}
