package layout

import (
	"math"
	"unsafe"
)

// Advance moves each field tagged rate=V on by V times ticks. A delta against
// a baseline advanced to the same tick spends nothing on steady motion.
func (p *Plan[T]) Advance(value *T, ticks int) {
	p.root.visit(traitRate, onePlace(value), func(m *member, at places, each run) {
		position, velocity, distance := m.number, m.velocity, m.velocityDistance
		for index := range each.count {
			field := unsafe.Add(at.first, index*each.stride)
			position.add(field, velocity.load(unsafe.Add(field, distance))*int64(ticks))
		}
	})
}

// Shift adds (to - from) x weight to each of dst's fields tagged smooth or
// rate. It is for drawing, not for rules. An entity that is not in all three
// values stays where it is, and so does a field that changed by more than its
// snap distance.
func (p *Plan[T]) Shift(dst, from, to *T, weight float64) {
	if weight == 0 {
		return
	}
	at := places{unsafe.Pointer(dst), unsafe.Pointer(from), unsafe.Pointer(to)}
	p.root.visit(traitSmooth, at, func(m *member, at places, each run) {
		number, snap := m.number, m.snap
		for index := range each.count {
			field := at.plus(index * each.stride)
			change := number.wrap(number.bits(field.third) - number.bits(field.second))
			if change != 0 && (snap == 0 || max(change, -change) <= snap) {
				// This rounds as math.Round does, in a fraction of its time.
				part := float64(change) * weight
				number.add(field.first, int64(part+math.Copysign(0.5, part)))
			}
		}
	})
}
