package layout

import (
	"math/rand/v2"
	"unsafe"
)

// Randomize fills a value's scalars at random, within their ranges, for tests.
func (p *Plan[T]) Randomize(value *T, random *rand.Rand) {
	p.root.visitEach(traitAny, onePlace(value), func(m *member, at unsafe.Pointer) {
		drawn := random.Uint64()
		if span := uint64(m.high-m.low) + 1; m.traits&traitRange != 0 && span != 0 {
			drawn = uint64(m.low) + drawn%span
		} else if m.traits&traitBool != 0 {
			drawn &= 1
		}
		m.store(at, int64(drawn))
	})
}
