package room

import (
	"encoding/binary"
	"time"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/record"
	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/sim"
)

// What a seat does when its inputs stop: it repeats the last one for
// wire.RepeatInput, then is neutral until botAfter, and then the bot drives.
const botAfter = 1500 * time.Millisecond

// maxLead is how far ahead of the room's clock an input may be stamped. An
// honest client leads by its jitter and the packets that it expects to lose.
const maxLead = 2 * time.Second

// tickLimits are the room's limits of time, in its ticks.
type tickLimits struct {
	repeat, bot, rewind sim.Tick
}

func newTickLimits(header *match.Header) tickLimits {
	turn := sim.Tick(header.TicksPerTurn)
	return tickLimits{
		repeat: header.Ticks(wire.RepeatInput), bot: header.Ticks(botAfter) + turn,
		rewind: sim.Tick(wire.MaxRewind * time.Duration(header.TickRate) / time.Second),
	}
}

// never is a tick so long ago that every limit has passed.
const never sim.Tick = -wire.MaxTick

type seat struct {
	// link is nil since the tick unlinked.
	link     *Link
	unlinked sim.Tick
	// awaited is a seat with a player who has not said goodbye.
	awaited bool
	// reserved is when the seat is freed if its player has still never connected,
	// or in an open room has not come back.
	reserved time.Duration
	tenure   uint32
	// rosterVersion is the room's when the seat last changed hands.
	rosterVersion int
	// arriving is a late player whose join is yet to be put in a frame.
	arriving bool
	// waiting holds inputs for ticks to come: a tick, a length and the bytes.
	waiting []byte
	// input is what the seat did on the last tick, and fresh is the last tick
	// for which it came from the player.
	input []byte
	fresh sim.Tick
	// inline saves each tick two trips to memory.
	inline usualInputs
	// commands counts those taken, whichever link brought them.
	commands uint64
	// mailSpent is what its last link had used of the burst, which a new one does not get back.
	mailSpent int
	recorded  recordedSeat
	claims    []acceptedClaim
	bot       sim.Driver
}

const waitingPrefix = 4 + 1

// usualInputs is room for a small input, and for a few more that wait.
type usualInputs struct {
	input   [8]byte
	waiting [32]byte
}

func (s *seat) open(player sim.Player, inputSize int, now time.Duration) {
	s.recorded.Hold = record.FirstHold(player)
	s.awaited, s.reserved, s.fresh = s.recorded.Awaited, now+reservedFor, never
	s.input, s.waiting = append(s.inline.input[:0], make([]byte, inputSize)...), s.inline.waiting[:0]
}

func (s *seat) connect(link *Link, started bool) {
	s.link, s.awaited, s.reserved, s.waiting = link, true, 0, s.waiting[:0]
	if !started {
		s.fresh = 0
	}
}

func (l *Link) receiveInputs(inputs *wire.Inputs, arrived time.Duration) {
	room := l.room
	for tick, input := range inputs.All() {
		if tick <= l.newestInput {
			continue
		}
		early := room.Deadline(tick) - arrived
		l.timing.observe(tick, early, arrived)
		if early > maxLead {
			room.Counters.Add(match.BadInputs, 1)
			return
		}
		l.newestInput = tick
		if state := room.live.state; state != nil && state.CheckInput(input) != nil {
			room.Counters.Add(match.BadInputs, 1)
			continue
		}
		if tick <= room.live.tick {
			room.Counters.Add(match.LateInputs, 1)
		}
		// Very late inputs are stale, and dropping them bounds how many can wait.
		if tick >= room.live.tick-room.limits.bot {
			l.seat.queue(tick, input)
		}
	}
}

func (s *seat) queue(tick sim.Tick, input []byte) {
	s.waiting = binary.LittleEndian.AppendUint32(s.waiting, uint32(tick))
	s.waiting = append(append(s.waiting, byte(len(input))), input...)
}

// take sets the seat's input to the newest that is due, with the taps of the
// late ones before it, and reports whether there was one.
func (s *seat) take(tick sim.Tick, rules *sim.Rules) (found bool) {
	rest := s.waiting
	for len(rest) > 0 && sim.Tick(binary.LittleEndian.Uint32(rest)) <= tick {
		input := rest[waitingPrefix:][:rest[waitingPrefix-1]]
		if found && rules != nil {
			rules.MergeTaps(input, s.input)
		}
		s.input, found = append(s.input[:0], input...), true
		rest = rest[waitingPrefix+len(input):]
	}
	if found {
		s.waiting, s.fresh = append(s.waiting[:0], rest...), tick
	}
	return found
}

// drive puts a seat in the frame.
func (r *Room) drive(index sim.Seat) {
	presence, input := r.chooseInput(index)
	r.frame.SetSeat(index, presence, input)
	if seat := &r.seats[index]; seat.arriving && seat.link != nil {
		seat.arriving = false
		r.frame.AddCommand(sim.Command{Seat: index, Data: r.roster[index].Data, Join: true})
	}
}

func (r *Room) chooseInput(index sim.Seat) (sim.Presence, []byte) {
	seat, tick := &r.seats[index], r.frame.Tick
	if seat.take(tick, r.Rules) {
		return sim.Human, seat.input
	}
	switch silence := tick - seat.fresh; {
	case silence <= r.limits.repeat && r.Rules != nil:
		r.Rules.ClearTaps(seat.input)
	case silence > r.limits.repeat:
		seat.input = seat.input[:r.Header.InputSize]
		clear(seat.input)
	}
	switch open := r.isOpen(); {
	case tick-seat.fresh <= r.limits.bot || (open && seat.awaited && !seat.arriving):
		return sim.Human, seat.input
	case open && !r.roster[index].Bot:
		return sim.Absent, seat.input
	}
	if seat.bot == nil && r.live.state != nil {
		seat.bot = r.newBot(index)
	}
	if seat.bot == nil {
		return sim.Absent, seat.input
	}
	seat.input = seat.bot(seat.input[:0], r.live.state)
	return sim.Robot, seat.input
}
