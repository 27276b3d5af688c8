package layout

import (
	"unsafe"

	"github.com/tickwell/tickwell/sim/internal/slots"
)

// Filter makes dst, which is not src, the part of src that a seat may know.
// Secret fields are zero. An entity is kept if its owner field holds the seat, or
// if visible, which gets a pointer to it in src, says so. A nil visible keeps them
// all. The others' slots are as if they had never been filled.
func (p *Plan[T]) Filter(dst, src *T, seat int, visible func(entity any) bool) {
	p.root.copyMembers(unsafe.Pointer(dst), unsafe.Pointer(src))
	for _, pool := range p.root.pools {
		pool.filter(unsafe.Pointer(dst), unsafe.Pointer(src), seat, visible)
	}
	p.root.visitEach(traitSecret, onePlace(dst), func(m *member, at unsafe.Pointer) { m.store(at, 0) })
}

// filter copies only the entities that it keeps, since in a large world they are few.
func (p *pool) filter(dst, src unsafe.Pointer, seat int, visible func(entity any) bool) {
	to, from := p.table(dst), p.table(src)
	p.resize(dst, 0)
	to.Live, to.FullBelow = 0, 0
	if p.secret {
		return
	}
	entities, size := p.at(src, 0), p.entity.size
	for slot, generation := range from.Generations[:from.Used] {
		entity := unsafe.Add(entities, uintptr(slot)*size)
		if slots.Alive(generation) && (visible == nil || visible(p.box(entity)) || p.entity.ownedBy(entity, seat)) {
			to.Generations[slot], to.Used = generation, slot+1
			to.Live++
			copy(bytesAt(p.at(dst, slot), 0, size), bytesAt(entity, 0, size))
		}
	}
}
