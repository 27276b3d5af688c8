package room

import (
	"slices"
	"time"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/sim"
)

const (
	// MaxSpectators bounds the links of one room that have no seat.
	MaxSpectators = 200
	// maxLateJoins bounds the players that one match goes through.
	maxLateJoins = 1000
	// reservedFor is how long a seat waits for a player who has never connected,
	// and in an open room for one who has lost the link.
	reservedFor = 30 * time.Second
)

// Pass is a right to a seat, or with sim.NoSeat to watch.
type Pass struct {
	Seat sim.Seat `json:"seat"`
	// Tenure counts the players that the seat had before, so that a pass is void
	// once another has taken it. For a spectator it is any number that is theirs.
	Tenure uint32 `json:"tenure,omitempty"`
}

// Admit gives a late player a free seat, in the team that has the fewest.
func (r *Room) Admit(player sim.Player, now time.Duration) (Pass, *match.Refusal) {
	if r.Ended() {
		return Pass{}, match.ErrRoomGone
	}
	taken, chosen := map[int]int{}, -1
	for i, seated := range r.roster {
		if r.seats[i].awaited && seated.ID == player.ID {
			return Pass{Seat: sim.Seat(i), Tenure: r.seats[i].tenure}, nil
		} else if r.seats[i].awaited {
			taken[seated.Team]++
		}
	}
	// Among equal teams, an empty seat goes before a resident bot's.
	rank := func(seat int) int {
		if seated := r.roster[seat]; seated.Bot {
			return 2*taken[seated.Team] + 1
		}
		return 2 * taken[r.roster[seat].Team]
	}
	for i := range r.roster {
		if !r.seats[i].awaited && (chosen < 0 || rank(i) < rank(chosen)) {
			chosen = i
		}
	}
	if chosen < 0 || len(r.summary.Joined) == maxLateJoins {
		return Pass{}, match.Refuse(match.CodeRoomFull, "the match has no free seat")
	}
	seat := &r.seats[chosen]
	seat.awaited, seat.reserved, seat.arriving = true, now+reservedFor, true
	seat.tenure++
	r.setRoster(sim.Seat(chosen), player)
	if !r.isOpen() {
		r.summary.Joined = append(r.summary.Joined, match.Joiner{Player: r.roster[chosen], Seat: sim.Seat(chosen), Tick: r.live.tick})
	}
	return Pass{Seat: sim.Seat(chosen), Tenure: seat.tenure}, nil
}

// Holds reports whether a seat is kept for the holder of a pass to come back to.
func (r *Room) Holds(pass Pass) bool {
	return !r.Ended() && r.honours(pass) && r.seats[pass.Seat].awaited
}

func (r *Room) honours(pass Pass) bool {
	return int(pass.Seat) < len(r.seats) && r.seats[pass.Seat].tenure == pass.Tenure
}

// Release stops holding a seat for its player, and hands it to the bot at once.
func (r *Room) Release(pass Pass) {
	if !r.honours(pass) {
		return
	}
	seat := &r.seats[pass.Seat]
	seat.awaited, seat.arriving, seat.fresh, seat.waiting = false, false, never, seat.waiting[:0]
	if seat.link != nil {
		seat.link.Drop()
	}
	if r.isOpen() {
		r.vacate(pass.Seat)
	}
}

// vacate voids the pass to a seat in an open room, and gives the seat back to its
// resident bot if it had one.
func (r *Room) vacate(index sim.Seat) {
	leaver, resident := r.roster[index], r.Header.Players[index]
	if !resident.Bot {
		resident = sim.Player{}
	}
	r.seats[index].tenure++
	r.setRoster(index, resident)
	if r.Vacated != nil {
		r.Vacated(leaver)
	}
}

// Join connects the holder of a pass. The newest connection wins: an earlier one
// with that pass is closed. If Join returns nil, it has told the connection why
// and closed it.
func (r *Room) Join(pass Pass, conn Conn, now time.Duration) *Link {
	if at := slices.IndexFunc(r.links, func(link *Link) bool { return link.pass == pass }); at >= 0 {
		r.links[at].close(match.Refuse(match.CodeReplaced, "a newer connection took this seat"))
	}
	link := &Link{room: r, conn: conn, pass: pass, feed: &r.live, heard: now, packetAllowance: packetBurst, mailAllowance: mailBurst}
	switch {
	case pass.Seat == sim.NoSeat && r.spectators == MaxSpectators:
		r.Counters.Refused(match.CodeRoomFull)
		Refuse(conn, match.Refuse(match.CodeRoomFull, "the match has its %d spectators", MaxSpectators))
		return nil
	case pass.Seat == sim.NoSeat:
		link.feed = r.spectatorsFeed(now)
		r.spectators++
	case !r.honours(pass):
		r.Counters.Refused(match.CodeSeatTaken)
		Refuse(conn, match.Refuse(match.CodeSeatTaken, "the seat was given up, and another player has it"))
		return nil
	default:
		link.seat = &r.seats[pass.Seat]
		link.mailAllowance -= link.seat.mailSpent
		link.seat.connect(link, r.live.tick > 0)
	}
	link.channel.Open(conn, conn.Reliable(), wire.MaxDownstream)
	link.log.Source = &r.log.tail
	r.links = append(r.links, link)
	return link
}

// Refuse tells a connection why it is turned away, and closes it.
func Refuse(conn Conn, reason *match.Refusal) {
	sayWhy(conn, reason)
	conn.Close()
}

func sayWhy(conn Conn, reason *match.Refusal) {
	if !conn.Congested() {
		wire.SendClosing(conn, conn.Reliable(), reason)
	}
}

// awaitsAnyone first frees the seats of players who never came, or who have not
// come back to an open room.
func (r *Room) awaitsAnyone(now time.Duration) (anyone bool) {
	for i := range r.seats {
		seat := &r.seats[i]
		switch {
		case !seat.awaited || seat.link != nil:
		case seat.reserved != 0 && now > seat.reserved:
			seat.reserved = 0
			r.Release(Pass{Seat: sim.Seat(i), Tenure: seat.tenure})
		case seat.reserved == 0 && r.isOpen():
			seat.reserved = now + reservedFor
		}
		anyone = anyone || seat.awaited
	}
	return anyone
}
