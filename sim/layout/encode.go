package layout

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unsafe"

	"github.com/tickwell/tickwell/sim/internal/slots"
)

// ErrMalformed means that bytes are not an encoding or a delta of the type.
var ErrMalformed = errors.New("the bytes do not fit the type")

// Append encodes value: its scalars in declared order, little-endian and
// without padding, then each pool as a uint16 count of slots followed by each
// slot's uint16 generation and, if that is odd, its entity.
func (p *Plan[T]) Append(buf []byte, value *T) []byte {
	root, size := unsafe.Pointer(value), p.root.encodedSize
	for _, pool := range p.root.pools {
		table := pool.table(root)
		size += generationWidth*(1+table.Used) + table.Live*pool.entity.encodedSize
	}
	buf = slices.Grow(buf, size)[:len(buf)+size]
	rest := p.root.encodeMembers(buf[len(buf)-size:], root)
	for _, pool := range p.root.pools {
		rest = pool.encode(rest, root)
	}
	return buf
}

// encodeMembers fills the start of out, and returns the rest.
func (s *shape) encodeMembers(out []byte, value unsafe.Pointer) []byte {
	for _, part := range s.spans {
		out = out[copy(out, bytesAt(value, part.offset, part.length)):]
	}
	return out
}

func (p *pool) encode(out []byte, root unsafe.Pointer) []byte {
	table, entities, entity := p.table(root), p.at(root, 0), p.entity
	binary.LittleEndian.PutUint16(out, uint16(table.Used))
	out = out[generationWidth:]
	for slot, generation := range table.Generations[:table.Used] {
		binary.LittleEndian.PutUint16(out, generation)
		if out = out[generationWidth:]; slots.Alive(generation) {
			out = entity.encodeMembers(out, unsafe.Add(entities, uintptr(slot)*entity.size))
		}
	}
	return out
}

// Decode reads what Append wrote. After an error, value is safe to use but
// holds no particular state.
func (p *Plan[T]) Decode(value *T, data []byte) error {
	root := unsafe.Pointer(value)
	rest, ok := p.root.decodeMembers(root, data)
	for _, pool := range p.root.pools {
		if ok {
			rest, ok = pool.decode(root, rest)
		}
	}
	p.root.visitEach(traitBool, onePlace(value), func(_ *member, at unsafe.Pointer) {
		if flag := (*uint8)(at); *flag > 1 {
			*flag, ok = 0, false
		}
	})
	if !ok || len(rest) > 0 {
		return ErrMalformed
	}
	return nil
}

func (s *shape) decodeMembers(value unsafe.Pointer, data []byte) (rest []byte, ok bool) {
	if len(data) < s.encodedSize {
		return nil, false
	}
	for _, part := range s.spans {
		data = data[copy(bytesAt(value, part.offset, part.length), data):]
	}
	return data, true
}

func (p *pool) decode(root unsafe.Pointer, data []byte) (rest []byte, ok bool) {
	defer p.table(root).Recount()
	used, data, ok := cutUint16(data)
	if !ok || int(used) > p.capacity {
		return nil, false
	}
	p.resize(root, int(used))
	clear(p.memory(root, int(used)))
	generations, entities, entity := p.table(root).Generations[:used], p.at(root, 0), p.entity
	for slot := 0; slot < len(generations) && ok; slot++ {
		if generations[slot], data, ok = cutUint16(data); slots.Alive(generations[slot]) {
			data, ok = entity.decodeMembers(unsafe.Add(entities, uintptr(slot)*entity.size), data)
		}
	}
	return data, ok
}

func cutUint16(data []byte) (value uint16, rest []byte, ok bool) {
	if len(data) < 2 {
		return 0, nil, false
	}
	return binary.LittleEndian.Uint16(data), data[2:], true
}

// Check returns an error that names the first field outside its range tag.
func (p *Plan[T]) Check(value *T) (err error) {
	p.root.visitEach(traitRange, onePlace(value), func(m *member, at unsafe.Pointer) {
		if got := m.load(at); err == nil && (got < m.low || got > m.high) {
			err = fmt.Errorf("%s is %s, outside its range %s..%s",
				strings.TrimPrefix(m.path, "."), m.format(got), m.format(m.low), m.format(m.high))
		}
	})
	return err
}

// TapMask is an encoding in which just the fields tagged tap have all bits set.
func (p *Plan[T]) TapMask() []byte { return p.mask(traitTap) }

// KeyMask is an encoding in which just the fields tagged key have all bits set.
func (p *Plan[T]) KeyMask() []byte { return p.mask(traitKey) }

// SecretMask is an encoding in which just the fields tagged secret have all bits set.
func (p *Plan[T]) SecretMask() []byte { return p.mask(traitSecret) }

func (p *Plan[T]) mask(wanted trait) []byte {
	value := p.New()
	p.root.visitEach(wanted, onePlace(value), func(m *member, at unsafe.Pointer) { m.store(at, -1) })
	return p.Append(nil, value)
}
