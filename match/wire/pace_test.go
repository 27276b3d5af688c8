package wire

import (
	"bytes"
	"math"
	"math/rand/v2"
	"testing"
)

// path takes pathTurns for a datagram, and drops what it has no room for in a turn.
type path struct {
	random   *rand.Rand
	loss     float64
	capacity int

	turns      [pathTurns][][]byte
	sent, load int
}

const pathTurns = 2

func (p *path) Send(datagram []byte) {
	p.sent, p.load = p.sent+len(datagram), p.load+len(datagram)
	if p.load <= p.capacity && p.random.Float64() >= p.loss {
		p.turns[pathTurns-1] = append(p.turns[pathTurns-1], bytes.Clone(datagram))
	}
}

func (p *path) deliver(t *testing.T, to *Channel) {
	for _, datagram := range p.turns[0] {
		var packet Packet
		if packet.Parse(datagram) != nil || to.Receive(&packet, math.MaxInt32) != nil {
			t.Fatal("a datagram was refused")
		}
	}
	p.turns, p.load = [pathTurns][][]byte{p.turns[1]}, 0
}

// mailing is a room that posts to a player.
type mailing struct {
	*testing.T
	down, up     path
	room, player Channel
	posted, read int
}

func newMailing(t *testing.T, loss float64, capacity int) *mailing {
	random := rand.New(rand.NewPCG(1, 1))
	made := &mailing{T: t, down: path{random: random, loss: loss, capacity: capacity}, up: path{random: random, loss: loss, capacity: capacity}}
	made.room.Open(&made.down, false, MaxDownstream)
	made.player.Open(&made.up, false, MaxUpstream)
	return made
}

// turn posts so many bytes first.
func (m *mailing) turn(size int) {
	if size > 0 {
		m.room.Post(KindDelta, make([]byte, size))
		m.posted += size
	}
	m.room.Send(&Packet{}, nil, new([]byte))
	m.down.deliver(m.T, &m.player)
	for _, body, ok := m.player.Peek(); ok; _, body, ok = m.player.Peek() {
		m.read += len(body)
		m.player.Pop()
	}
	m.player.Send(&Packet{}, nil, new([]byte))
	m.up.deliver(m.T, &m.room)
}

func TestBacklogGoesAsFastAsItsPathAllowsAndDoesNotFloodASlowOne(t *testing.T) {
	const backlog = 1 << 20
	for _, trial := range []struct {
		loss                     float64
		capacity, turns, perTurn int
	}{
		{0, math.MaxInt32, 80, 24 * MaxDatagram},
		{0.01, math.MaxInt32, 110, 24 * MaxDatagram},
		{0.2, math.MaxInt32, 400, 25 * MaxDatagram},
		{0, 6000, 520, 8000},
	} {
		link, turns := newMailing(t, trial.loss, trial.capacity), 1
		for link.turn(backlog); link.read < backlog && turns < 2000; turns++ {
			link.turn(0)
		}
		if turns > trial.turns || link.down.sent/turns > trial.perTurn {
			t.Errorf("%+v: it took %d turns of %d bytes", trial, turns, link.down.sent/turns)
		}
		for range 3 * shrinkEvery {
			link.turn(0)
		}
		if held := cap(link.room.outbox.Data) + cap(link.player.inbox.buf); held > 2*keptCapacity {
			t.Errorf("%+v: the buffers still take %d bytes", trial, held)
		}
	}
}

func TestStreamOfSeveralDatagramsATurnKeepsUpAndMendsAnOutage(t *testing.T) {
	const size, turns = 2500, 500
	link, late := newMailing(t, 0.01, math.MaxInt32), 0
	for range turns {
		if link.turn(size); link.posted-link.read > pathTurns*size {
			late++
		}
	}
	if late > turns/20 || link.down.sent > 3*link.posted {
		t.Errorf("%d turns were late, and %d bytes took %d", late, link.posted, link.down.sent)
	}
	link.down.loss = 1
	for range 10 {
		link.turn(size)
	}
	link.down.loss = 0
	waited := 0
	for ; link.posted-link.read > pathTurns*size && waited < 1000; waited++ {
		link.turn(size)
	}
	if waited > 60 {
		t.Errorf("it took %d turns to mend an outage of 10", waited)
	}
}
