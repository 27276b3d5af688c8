package wire

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/tickwell/tickwell/sim"
)

// ErrMalformed means that bytes do not follow the protocol.
var ErrMalformed = errors.New("malformed packet")

// reader consumes bytes. Once it has failed it returns zeros, so a parser
// checks only at its end.
type reader struct {
	data   []byte
	failed bool
}

func (r *reader) fail() { r.data, r.failed = nil, true }

func (r *reader) take(count int) []byte {
	if count > len(r.data) {
		r.fail()
		return nil
	}
	taken := r.data[:count:count]
	r.data = r.data[count:]
	return taken
}

func (r *reader) byte() byte {
	if taken := r.take(1); taken != nil {
		return taken[0]
	}
	return 0
}

func (r *reader) uint32() uint32 {
	if taken := r.take(4); taken != nil {
		return binary.LittleEndian.Uint32(taken)
	}
	return 0
}

// maxCount keeps sums of offsets and lengths far from overflow, and every
// count exact in a JavaScript number.
const maxCount = 1<<53 - 1

func (r *reader) count() uint64 { return r.countUpTo(maxCount) }

func (r *reader) countUpTo(limit uint64) uint64 {
	value, size := binary.Uvarint(r.data)
	if size <= 0 || value > limit {
		r.fail()
		return 0
	}
	r.data = r.data[size:]
	return value
}

// MaxTick leaves room to add to any tick that is read. It is 103 days at the
// highest tick rate.
const MaxTick = math.MaxInt32 / 2

func (r *reader) tick() sim.Tick { return sim.Tick(r.countUpTo(MaxTick)) }

func (r *reader) sized() []byte { return r.take(int(r.countUpTo(math.MaxInt32))) }

func (r *reader) rest() []byte { return r.take(len(r.data)) }

// end returns an error unless every byte was read and nothing failed.
func (r *reader) end() error {
	if r.failed || len(r.data) > 0 {
		return ErrMalformed
	}
	return nil
}

func appendTick(buf []byte, tick sim.Tick) []byte { return binary.AppendUvarint(buf, uint64(tick)) }

func appendSized(buf, data []byte) []byte {
	return append(binary.AppendUvarint(buf, uint64(len(data))), data...)
}
