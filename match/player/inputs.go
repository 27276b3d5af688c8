package player

import (
	"time"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/sim"
)

const (
	// inputMemory covers the longest round trip that is played through.
	inputMemory = 2 * time.Second
	// maxInputBytes leaves half of a datagram for mail.
	maxInputBytes = wire.MaxDatagram / 2
)

// sampledInput is an input and the circumstances of its sending, which the
// room's timing reports refer back to.
type sampledInput struct {
	tick  sim.Tick
	input []byte
	// Had its turn been due at any time from waitedFrom on, it would have been
	// sent no sooner.
	waitedFrom, sent time.Duration
}

// inputHistory is the player's own recent inputs.
type inputHistory struct {
	ring []sampledInput
	// Ticks from unacked to newest are consecutive, and are sent again until the
	// room acknowledges them. Those after flushed have never been sent.
	unacked, flushed, newest sim.Tick
	encoded                  wire.Inputs
}

func newInputHistory(header *match.Header) inputHistory {
	history := inputHistory{ring: make([]sampledInput, header.Ticks(inputMemory)+sim.Tick(header.TicksPerTurn)), unacked: 1}
	const usualRelayInput = 8
	size := max(header.InputSize, usualRelayInput)
	together := make([]byte, size*len(history.ring))
	for i := range history.ring {
		history.ring[i].input = together[i*size:][:0:size]
	}
	return history
}

// at returns a tick's input, or nil if it was skipped or is forgotten.
func (h *inputHistory) at(tick sim.Tick) *sampledInput {
	if sampled := &h.ring[int(tick)%len(h.ring)]; sampled.tick == tick && tick > 0 {
		return sampled
	}
	return nil
}

// add returns the place for a tick after newest.
func (h *inputHistory) add(tick sim.Tick) *sampledInput {
	if tick != h.newest+1 {
		h.unacked, h.flushed = tick, tick-1
	}
	h.newest, h.unacked = tick, max(h.unacked, tick-sim.Tick(len(h.ring))+1)
	sampled := &h.ring[int(tick)%len(h.ring)]
	sampled.tick = tick
	return sampled
}

// restart has nothing to send, and takes any tick next.
func (h *inputHistory) restart() { h.unacked, h.flushed, h.newest = 1, 0, 0 }

func (h *inputHistory) ack(tick sim.Tick) { h.unacked = max(h.unacked, min(tick, h.newest)+1) }

// fill adds the unacknowledged inputs to a packet. If they do not all fit, the
// oldest are left out, since they would be late anyway.
func (h *inputHistory) fill(packet *wire.Packet, now, waitedFrom time.Duration) {
	for first := h.unacked; first <= h.newest; first += (h.newest-first)/4 + 1 {
		h.encoded = wire.Inputs{First: first, Data: h.encoded.Data[:0]}
		var previous []byte
		for tick := first; tick <= h.newest; tick++ {
			sampled := h.at(tick)
			h.encoded.Add(sampled.input, previous)
			if previous = sampled.input; tick > h.flushed {
				sampled.waitedFrom, sampled.sent = waitedFrom, now
			}
		}
		if len(h.encoded.Data) <= maxInputBytes {
			packet.Sections |= wire.HasInputs
			packet.Inputs = h.encoded
			break
		}
	}
	h.flushed = h.newest
}
