package wire

import (
	"time"

	"github.com/tickwell/tickwell/sim"
)

// History is how long a room keeps past states. It covers a slow client's jitter
// buffer and round trip, with some packets lost on the way.
const History = 1500 * time.Millisecond

// MaxRewind is the furthest back that a room checks a claimed hit.
const MaxRewind = 250 * time.Millisecond

// Delta turns the state of tick Base into that of Tick, as a seat may know them.
// A Base of 0 is the zero world.
type Delta struct {
	Tick, Base sim.Tick
	Data       []byte
}

// Append encodes the delta, for a packet or for mail.
func (d Delta) Append(buf []byte) []byte {
	return appendSized(appendTick(appendTick(buf, d.Tick), d.Tick-d.Base), d.Data)
}

// Parse decodes a delta that came as mail.
func (d *Delta) Parse(body []byte) error {
	in := reader{data: body}
	d.read(&in)
	return in.end()
}

func (d *Delta) read(in *reader) {
	d.Tick = in.tick()
	d.Base = d.Tick - sim.Tick(in.countUpTo(uint64(d.Tick)))
	d.Data = in.sized()
}

// Claim is a hit as a player saw it: its own entities as of tick Own, and the
// others as of tick Seen.
type Claim struct {
	Own, Seen sim.Tick
	Command   []byte
}

// Append encodes the message.
func (c Claim) Append(buf []byte) []byte {
	return append(appendTick(appendTick(buf, c.Own), c.Seen), c.Command...)
}

// Parse decodes the message.
func (c *Claim) Parse(body []byte) error {
	in := reader{data: body}
	*c = Claim{Own: in.tick(), Seen: in.tick(), Command: in.rest()}
	return in.end()
}
