package load

import (
	"context"
	"encoding/binary"
	"math/rand/v2"
	"time"

	"github.com/tickwell/tickwell/bench/internal/pace"
	"github.com/tickwell/tickwell/bench/internal/workload"
	"github.com/tickwell/tickwell/bench/internal/wsframe"
)

const (
	stepsPerTick = 50

	// A socket is read this many steps after its next frame is due, and again at this interval until the frame
	// comes. Reading just once a tick would sometimes find two frames, and TCP stamps only the second.
	readMargin = 10
	// receiveSize holds several frames of a large room in JSON.
	receiveSize = 16 << 10
	// readSlots covers the longest wait for a read, a tick and the margin.
	readSlots = 2 * stepsPerTick
)

// scratch is the buffer space that all links share.
type scratch struct {
	codec    wsframe.Codec
	received [receiveSize]byte
	outgoing []byte
}

type player struct {
	link        Link
	lastArrival time.Time
	dropped     bool
}

type loop struct {
	config Config
	// step is the time between two passes.
	step    time.Duration
	joined  chan Link
	players []*player
	sends   [stepsPerTick][]*player
	reads   [readSlots][]*player
	scratch scratch
	input   [workload.InputSize]byte
	window  *window // nil until everyone has joined
	dropped int
}

func newLoop(config Config) *loop {
	return &loop{config: config, step: time.Second / time.Duration(config.TickRate*stepsPerTick), joined: make(chan Link, config.Players)}
}

func (l *loop) run(ctx context.Context) error {
	for step, due := range pace.Steps(l.step) {
		l.admit(step)
		l.readDue(step, due)
		// Inputs wait for the last player, so that a busy server does not take minutes over the joins.
		if l.window != nil {
			for _, player := range l.sends[step%stepsPerTick] {
				l.sendInput(player)
			}
			if finished := l.window.advance(time.Now(), due); finished {
				break
			}
		}
		if ctx.Err() != nil {
			break
		}
	}
	return ctx.Err()
}

func (l *loop) admit(step int) {
	for len(l.joined) > 0 {
		player := &player{link: <-l.joined}
		l.players = append(l.players, player)
		phase := rand.N(stepsPerTick)
		l.sends[phase] = append(l.sends[phase], player)
		l.scheduleRead(player, step, readMargin)
		// A UDP server learns the player's address from this.
		l.sendInput(player)
	}
	if l.window == nil && len(l.players) == l.config.Players {
		l.window = newWindow(time.Now().Add(l.config.Warmup), l.config.Duration, l.config.Progress)
	}
}

func (l *loop) sendInput(player *player) {
	if player.dropped {
		return
	}
	binary.LittleEndian.PutUint32(l.input[:], rand.Uint32())
	if player.link.send(&l.scratch, l.input[:]) != nil {
		l.drop(player)
	}
}

func (l *loop) readDue(step int, due time.Time) {
	slot := &l.reads[step%readSlots]
	for _, player := range *slot {
		if player.dropped {
			continue
		}
		got, err := player.link.receive(&l.scratch)
		if err != nil {
			l.drop(player)
			continue
		}
		wait := readMargin
		if got.frames > 0 {
			if l.window != nil {
				l.window.record(got, player.lastArrival)
			}
			player.lastArrival = got.arrival
			wait += stepsPerTick + int(got.arrival.Sub(due)/l.step)
		}
		l.scheduleRead(player, step, wait)
	}
	*slot = (*slot)[:0]
}

// scheduleRead never picks the current slot, which is being emptied.
func (l *loop) scheduleRead(player *player, step, wait int) {
	steps := min(max(wait, 1), readSlots-1)
	slot := &l.reads[(step+steps)%readSlots]
	*slot = append(*slot, player)
}

func (l *loop) drop(player *player) {
	player.dropped = true
	l.dropped++
}

func (l *loop) close() {
	for _, player := range l.players {
		_ = player.link.Close()
	}
	for len(l.joined) > 0 {
		_ = (<-l.joined).Close()
	}
}
