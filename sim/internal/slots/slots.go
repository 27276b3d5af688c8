// Package slots is the bookkeeping of a pool, which sim maintains and
// sim/layout reads.
package slots

// MaxCapacity is set by the 16 bits that an id has for its slot.
const MaxCapacity = 1<<16 - 1

// Table records which slots of a pool are taken. A struct that starts with a
// Table and goes on with a slice is a pool.
type Table struct {
	// Generations rises by one when a slot is filled and again when it is
	// emptied, so an odd generation is a live entity.
	Generations []uint16
	// Used is how many slots have ever been filled. Later generations are zero.
	Used int
	// Live counts the entities.
	Live int
	// FullBelow is a hint and not state: no slot before it is free.
	FullBelow int
}

// Alive reports whether a slot of this generation holds an entity.
func Alive(generation uint16) bool { return generation&1 == 1 }

// NextAlive returns the first slot from one on that holds an entity, or Used.
func (t *Table) NextAlive(slot int) int {
	rest := t.Generations[min(slot, t.Used):t.Used]
	for len(rest) >= 4 && !Alive(rest[0]|rest[1]|rest[2]|rest[3]) {
		rest = rest[4:]
	}
	for len(rest) > 0 && !Alive(rest[0]) {
		rest = rest[1:]
	}
	return t.Used - len(rest)
}

// Recount restores Live and FullBelow after Generations was written directly.
func (t *Table) Recount() {
	live := 0
	for _, generation := range t.Generations[:t.Used] {
		live += int(generation & 1)
	}
	t.Live, t.FullBelow = live, 0
}
