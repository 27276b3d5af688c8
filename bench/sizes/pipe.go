package main

import (
	"math/rand/v2"
	"slices"
	"time"
)

// datagramLoss is below the share at which a sender doubles its packets.
const datagramLoss = 0.01

// pipe is one direction of a link, and a room.Conn. Once it is warm it allocates nothing.
type pipe struct {
	now      *time.Duration
	random   *rand.Rand
	delay    time.Duration
	reliable bool
	bytes    int
	// Those past the length of packets are kept for their buffers.
	packets []packet
}

type packet struct {
	arrives time.Duration
	data    []byte
}

func (p *pipe) Reliable() bool  { return p.reliable }
func (p *pipe) Congested() bool { return false }
func (p *pipe) Close()          {}

func (p *pipe) Send(data []byte) {
	if p.bytes += len(data); !p.reliable && p.random.Float64() < datagramLoss {
		return
	}
	p.packets = slices.Grow(p.packets, 1)[:len(p.packets)+1]
	last := &p.packets[len(p.packets)-1]
	last.arrives, last.data = *p.now+p.delay, append(last.data[:0], data...)
}

func (p *pipe) deliver(receive func(data []byte, arrived time.Duration)) {
	kept := 0
	for at, each := range p.packets {
		if each.arrives <= *p.now {
			receive(each.data, each.arrives)
			continue
		}
		p.packets[kept], p.packets[at] = each, p.packets[kept]
		kept++
	}
	p.packets = p.packets[:kept]
}
