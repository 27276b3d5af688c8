package layout

import (
	"unsafe"

	"github.com/tickwell/tickwell/sim/internal/slots"
)

// places is the same place in up to three values of one type.
type places [3]unsafe.Pointer

func onePlace[T any](value *T) places {
	return places{unsafe.Pointer(value), unsafe.Pointer(value), unsafe.Pointer(value)}
}

func (p places) plus(offset uintptr) places {
	return places{unsafe.Add(p[0], offset), unsafe.Add(p[1], offset), unsafe.Add(p[2], offset)}
}

// visit calls do for each scalar that has a wanted trait. In pools it visits
// the entities that are alive, as the same entity, in all three values.
func (s *shape) visit(wanted trait, at places, do func(*member, places)) {
	if s.traits&wanted != 0 {
		s.visitMembers(wanted, at, do)
	}
	for _, pool := range s.pools {
		if pool.entity.traits&wanted == 0 {
			continue
		}
		first, second, third := pool.table(at[0]), pool.table(at[1]), pool.table(at[2])
		for slot, generation := range first.Generations[:first.Used] {
			if slots.Alive(generation) && second.Generations[slot] == generation && third.Generations[slot] == generation {
				pool.entity.visitMembers(wanted, places{pool.at(at[0], slot), pool.at(at[1], slot), pool.at(at[2], slot)}, do)
			}
		}
	}
}

func (s *shape) visitMembers(wanted trait, at places, do func(*member, places)) {
	for i := range s.members {
		m := &s.members[i]
		switch {
		case m.traits&wanted == 0:
		case m.element == nil:
			do(m, at.plus(m.offset))
		default:
			for index := range uintptr(m.length) {
				m.element.visitMembers(wanted, at.plus(m.offset+index*m.element.size), do)
			}
		}
	}
}
