package layout

import (
	"math/bits"
	"unsafe"

	"github.com/tickwell/tickwell/sim/internal/slots"
)

// maxRun keeps a run of entities in the nearest cache while each of its fields is visited.
const maxRun = 64

// places is the same place in up to three values of one type. An array would
// not be kept in registers.
type places struct{ first, second, third unsafe.Pointer }

func onePlace[T any](value *T) places {
	return places{unsafe.Pointer(value), unsafe.Pointer(value), unsafe.Pointer(value)}
}

func (p places) plus(offset uintptr) places {
	return places{unsafe.Add(p.first, offset), unsafe.Add(p.second, offset), unsafe.Add(p.third, offset)}
}

// run is count values that lie stride bytes apart.
type run struct{ count, stride uintptr }

// visit calls do for each scalar that has a wanted trait, with the run of entities or
// elements that all have it: a call for each of them would cost more than its work. In
// pools it visits the entities that are alive, as the same entity, in all three values.
func (s *shape) visit(wanted trait, at places, do func(*member, places, run)) {
	if s.traits&wanted != 0 {
		s.visitMembers(wanted, at, run{count: 1}, do)
	}
	for _, pool := range s.pools {
		if pool.entity.traits&wanted == 0 {
			continue
		}
		table := pool.table(at.first)
		first, second, third := table.Generations[:table.Used], pool.table(at.second).Generations, pool.table(at.third).Generations
		for start := table.NextAlive(0); start < len(first); {
			end, limit := start, min(len(first), start+maxRun)
			for end < limit && slots.Alive(first[end]) && second[end] == first[end] && third[end] == first[end] {
				end++
			}
			if end > start {
				from := places{pool.at(at.first, start), pool.at(at.second, start), pool.at(at.third, start)}
				pool.entity.visitMembers(wanted, from, run{uintptr(end - start), pool.entity.size}, do)
			}
			start = table.NextAlive(max(end, start+1))
		}
	}
}

func (s *shape) visitMembers(wanted trait, at places, each run, do func(*member, places, run)) {
	for _, m := range s.having(wanted) {
		if m.element == nil {
			do(m, at.plus(m.offset), each)
			continue
		}
		for index := uintptr(0); index < each.count && m.length > 0; index++ {
			m.element.visitMembers(wanted, at.plus(index*each.stride+m.offset), run{uintptr(m.length), m.element.size}, do)
		}
	}
}

// visitEach is visit for one value, and for work that is seldom done.
func (s *shape) visitEach(wanted trait, at places, do func(*member, unsafe.Pointer)) {
	s.visit(wanted, at, func(m *member, at places, each run) {
		for index := range each.count {
			do(m, unsafe.Add(at.first, index*each.stride))
		}
	})
}

// having returns the members that have one trait, or that hold scalars which do.
func (s *shape) having(wanted trait) []*member {
	return s.byTrait[bits.TrailingZeros16(uint16(wanted))]
}
