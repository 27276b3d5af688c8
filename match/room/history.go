package room

import (
	"time"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/sim"
	"github.com/tickwell/tickwell/sim/layout"
)

// historyLength covers a slow client's jitter buffer and round trip, with some
// packets lost on the way.
const historyLength = 1500 * time.Millisecond

// history keeps the encoded state of the last ticks. Running the rules again
// would not do: if they are not deterministic, it gives yet another state.
type history struct {
	encodings [][]byte
	newest    sim.Tick
}

func newHistory(header *match.Header) history {
	return history{encodings: make([][]byte, header.Ticks(historyLength)+sim.Tick(2*header.TicksPerTurn))}
}

// add keeps the state of the next tick and returns its checksum.
func (h *history) add(state sim.State) uint32 {
	h.newest = state.Tick()
	encoding := &h.encodings[int(h.newest)%len(h.encodings)]
	*encoding = state.Append((*encoding)[:0])
	return uint32(layout.Sum(*encoding))
}

// at returns a tick's encoded state, or nil if it is not kept.
func (h *history) at(tick sim.Tick) []byte {
	if tick < 1 || tick > h.newest || int(h.newest-tick) >= len(h.encodings) {
		return nil
	}
	return h.encodings[int(tick)%len(h.encodings)]
}
