package virtual

import (
	"bytes"
	"time"
)

// Conditions are those of one direction of a path.
type Conditions struct {
	// Each packet takes Delay, and up to Jitter more.
	Delay, Jitter time.Duration
	// Loss, Duplicate and Reorder are the chances of each for a packet.
	Loss, Duplicate, Reorder float64
	// BurstLoss is the share of the time in which everything is lost.
	BurstLoss float64
	// Bandwidth is in bytes a second, or 0 for no limit.
	Bandwidth int
}

const (
	meanBurst = 150 * time.Millisecond
	// reorderBy is the most that a reordered packet is held back.
	reorderBy = 100 * time.Millisecond
	// maxQueue is how much a link with limited bandwidth buffers before it drops.
	maxQueue = 250 * time.Millisecond
	// ipOverhead is what IP and UDP add to a packet.
	ipOverhead = 28
	// retransmitAfter is the least time that TCP waits for an acknowledgement.
	retransmitAfter = 200 * time.Millisecond
)

// Path is one direction between a device and the server.
type Path struct {
	Conditions
	// Cut loses everything while it is set.
	Cut bool
	// Bytes and Packets count what was sent, whether or not it arrived.
	Bytes, Packets int
	// Watch, if set, sees each datagram as it is sent.
	Watch func(datagram []byte)

	world                *World
	busyUntil            time.Duration
	burstStart, burstEnd time.Duration
}

// try returns when a packet that is sent now arrives, and false if it does not.
func (p *Path) try(size int) (arrival time.Duration, arrives bool) {
	world := p.world
	leaves := world.Now
	if p.Bandwidth > 0 {
		if p.busyUntil > world.Now+maxQueue {
			return 0, false
		}
		p.busyUntil = max(p.busyUntil, world.Now) + time.Duration(size+ipOverhead)*time.Second/time.Duration(p.Bandwidth)
		leaves = p.busyUntil
	}
	return leaves + world.Between(p.Delay, p.Delay+p.Jitter), !p.Cut && !p.inBurst() && !world.chance(p.Loss)
}

func (p *Path) inBurst() bool {
	world := p.world
	for p.BurstLoss > 0 && p.burstEnd <= world.Now {
		meanCalm := time.Duration(float64(meanBurst) * (1 - p.BurstLoss) / p.BurstLoss)
		p.burstStart = p.burstEnd + world.Between(0, 2*meanCalm)
		p.burstEnd = p.burstStart + world.Between(1, 2*meanBurst)
	}
	return p.BurstLoss > 0 && world.Now >= p.burstStart
}

// datagram delivers a copy once, twice or not at all.
func (p *Path) datagram(data []byte, deliver func([]byte)) {
	p.Bytes, p.Packets = p.Bytes+len(data), p.Packets+1
	if p.Watch != nil {
		p.Watch(data)
	}
	for copies := 0; copies == 0 || (copies == 1 && p.world.chance(p.Duplicate)); copies++ {
		arrival, arrives := p.try(len(data))
		if p.world.chance(p.Reorder) {
			arrival += p.world.Between(0, reorderBy)
		}
		if sent := bytes.Clone(data); arrives {
			p.world.At(arrival, func() { deliver(sent) })
		}
	}
}

// stream is one direction of a TCP connection. A lost segment is sent again
// after a timeout, and all that follow wait for it.
type stream struct {
	path *Path
	// waiting are the segments not yet delivered, and unacked is their size.
	waiting []*segment
	unacked int
}

type segment struct {
	size    int
	deliver func()
	arrived bool
}

func (s *stream) send(size int, deliver func()) {
	s.path.Bytes, s.path.Packets = s.path.Bytes+size, s.path.Packets+1
	sent := &segment{size: size, deliver: deliver}
	s.waiting, s.unacked = append(s.waiting, sent), s.unacked+size
	s.transmit(sent)
}

func (s *stream) transmit(sent *segment) {
	world := s.path.world
	arrival, arrives := s.path.try(sent.size)
	if !arrives {
		world.At(world.Now+retransmitAfter+2*s.path.Delay, func() { s.transmit(sent) })
		return
	}
	world.At(arrival, func() {
		for sent.arrived = true; len(s.waiting) > 0 && s.waiting[0].arrived; {
			first := s.waiting[0]
			s.waiting, s.unacked = s.waiting[1:], s.unacked-first.size
			first.deliver()
		}
	})
}
