package layout

import (
	"unsafe"

	"github.com/tickwell/tickwell/sim/internal/slots"
)

// OwnerOffsets returns where the fields tagged owner start in an encoding of a
// type that has no pools.
func (p *Plan[T]) OwnerOffsets() (offsets []int) {
	value := p.New()
	p.root.visitEach(traitOwner, onePlace(value), func(m *member, at unsafe.Pointer) { m.store(at, 1) })
	for offset, mark := range p.Append(nil, value) {
		if mark != 0 {
			offsets = append(offsets, offset)
		}
	}
	return offsets
}

// Overlay replaces the entities that a seat owns in dst with those that it owns
// in src. An entity keeps its ID unless another has its slot.
func (p *Plan[T]) Overlay(dst, src *T, seat int) {
	for _, pool := range p.root.pools {
		if pool.entity.traits&traitOwner != 0 {
			pool.overlay(unsafe.Pointer(dst), unsafe.Pointer(src), seat)
		}
	}
}

func (p *pool) overlay(dst, src unsafe.Pointer, seat int) {
	to, from := p.table(dst), p.table(src)
	for slot := range to.Used {
		if p.holdsOwn(dst, slot, seat) {
			to.Generations[slot] = 0
		}
	}
	// The search for another slot starts where neither pool has anything.
	spare := max(to.Used, from.Used) % p.capacity
	for slot := range from.Used {
		if !p.holdsOwn(src, slot, seat) {
			continue
		}
		place := slot
		for tries := 0; tries < p.capacity && slots.Alive(to.Generations[place]); tries++ {
			place, spare = spare, (spare+1)%p.capacity
		}
		to.Generations[place], to.Used = from.Generations[slot], max(to.Used, place+1)
		copy(bytesAt(p.at(dst, place), 0, p.entity.size), bytesAt(p.at(src, slot), 0, p.entity.size))
	}
	to.Recount()
}

func (p *pool) holdsOwn(root unsafe.Pointer, slot, seat int) bool {
	return slots.Alive(p.table(root).Generations[slot]) && p.entity.ownedBy(p.at(root, slot), seat)
}

// ownedBy is asked of every entity for every player, and a visit would cost
// more than all else in a filter.
func (s *shape) ownedBy(entity unsafe.Pointer, seat int) bool {
	for _, m := range s.having(traitOwner) {
		if m.element == nil && m.load(unsafe.Add(entity, m.offset)) == int64(seat) {
			return true
		}
		for index := range m.length {
			if m.element.ownedBy(m.at(entity, index), seat) {
				return true
			}
		}
	}
	return false
}
