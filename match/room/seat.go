package room

import (
	"encoding/binary"
	"time"

	"github.com/tickwell/tickwell/match"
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
	repeat, bot sim.Tick
}

func newTickLimits(header *match.Header) tickLimits {
	turn := sim.Tick(header.TicksPerTurn)
	return tickLimits{repeat: header.Ticks(wire.RepeatInput), bot: header.Ticks(botAfter) + turn}
}

// never is a tick so long ago that every limit has passed.
const never sim.Tick = -wire.MaxTick

type seat struct {
	link *Link
	// awaited is a seat with a player who has not said goodbye.
	awaited bool
	// waiting holds inputs for ticks to come: a tick, a length and the bytes.
	waiting []byte
	// input is what the seat did on the last tick, and fresh is the last tick
	// for which it came from the player.
	input []byte
	fresh sim.Tick
	// commands counts those taken, whichever link brought them.
	commands uint64
	bot      sim.Driver
}

const waitingPrefix = 4 + 1

func newSeat(inputSize int, awaited bool) seat {
	return seat{awaited: awaited, input: make([]byte, inputSize), fresh: never}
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

// drive decides who plays a seat on the frame's tick, and with what input.
func (r *Room) drive(index sim.Seat) (sim.Presence, []byte) {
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
	if tick-seat.fresh <= r.limits.bot {
		return sim.Human, seat.input
	}
	if seat.bot == nil && r.state != nil {
		seat.bot = r.state.NewBot(index)
	}
	if seat.bot == nil {
		return sim.Absent, seat.input
	}
	seat.input = seat.bot(seat.input[:0], r.state)
	return sim.Robot, seat.input
}
