package room

import (
	"slices"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/sim"
)

// wrongClaimCost is taken from the mail of a player whose claim was weighed in vain. Each costs
// the room two past states, and so only a few a second are.
const wrongClaimCost = 256

// acceptedClaim is remembered until no claim for its shot can be fresh.
type acceptedClaim struct {
	command []byte
	tick    sim.Tick
}

// judgeClaim rebuilds what the player saw, and lets the rules verify the hit.
func (l *Link) judgeClaim(body []byte) error {
	var claim wire.Claim
	if err := claim.Parse(body); err != nil {
		return err
	}
	room := l.room
	if room.Ended() {
		return nil
	}
	// A player's own entities are ahead of the room, and its inputs show how far.
	if claim.Own > room.live.tick && claim.Own <= l.newestInput+sim.Tick(room.Header.TicksPerTurn) {
		return errNotYet
	}
	verdict := l.weigh(claim)
	if room.Counters.Add(verdict, 1); verdict == match.FalseClaims || verdict == match.RepeatedClaims {
		l.mailAllowance -= wrongClaimCost
	}
	return nil
}

func (l *Link) weigh(claim wire.Claim) match.Counter {
	room, seat := l.room, l.pass.Seat
	oldest := room.live.tick - room.limits.rewind
	if claim.Own < oldest {
		return match.StaleClaims
	}
	// A player on a slow link saw further back than is allowed. It keeps the hits
	// that would also have landed on the oldest state that is.
	past, seen := room.spareStates()
	if claim.Seen > claim.Own || !room.live.recall(past, max(claim.Seen, oldest)) {
		return match.FalseClaims
	}
	seen.Filter(past, seat)
	if !room.live.recall(past, claim.Own) {
		return match.FalseClaims
	}
	seen.Overlay(past, seat)
	command := seen.Verify(seat, claim.Command)
	if command == nil {
		return match.FalseClaims
	}
	l.seat.claims = slices.DeleteFunc(l.seat.claims, func(earlier acceptedClaim) bool { return earlier.tick < oldest })
	if slices.ContainsFunc(l.seat.claims, func(earlier acceptedClaim) bool { return room.Rules.SameClaim(earlier.command, command) }) {
		return match.RepeatedClaims
	}
	l.seat.claims = append(l.seat.claims, acceptedClaim{command: command, tick: room.frame.Tick})
	room.frame.AddCommand(sim.Command{Seat: seat, Data: command})
	return match.AcceptedClaims
}
