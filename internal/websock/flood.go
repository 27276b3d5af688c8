package websock

import "errors"

// A client may send framesPerRead frames for each Read, after a burst that covers ten seconds
// of a stall in TCP. What TLS adds to them counts too, since it can be padded and rekeyed at will.
const (
	framesPerRead = 64
	frameBurst    = 2048
	// frameWeight is the bytes of TLS's own that count as a frame.
	frameWeight = 64
)

// ErrFlood ends the connection of a client that keeps its server reading.
var ErrFlood = errors.New("the client sends far more than any player does")

// floodMeter holds the weight that a client has sent beyond its rate.
type floodMeter int

func (m *floodMeter) rest() { *m = max(0, *m-framesPerRead*frameWeight) }

// weigh counts against a client.
func (c *Conn) weigh(weight int) {
	if !c.side.ServerSide() {
		return
	}
	if c.flood += floodMeter(weight); c.flood > frameBurst*frameWeight {
		c.fail(ErrFlood)
	}
}
