package layout

import (
	"fmt"
	"strconv"
	"strings"
	"unsafe"

	"github.com/tickwell/tickwell/sim/internal/slots"
)

// Difference is a field whose value is not the same in two states.
type Difference struct {
	// Path reads like Go: Tanks[2].Pos.X, where 2 is the slot in the pool.
	Path          string
	First, Second string
}

// Diff lists up to limit fields that differ. It is empty exactly when the
// encodings are equal.
func (p *Plan[T]) Diff(first, second *T, limit int) []Difference {
	found := differences{limit: limit}
	found.compare(p.root, "", unsafe.Pointer(first), unsafe.Pointer(second))
	for _, pool := range p.root.pools {
		found.comparePools(pool, unsafe.Pointer(first), unsafe.Pointer(second))
	}
	return found.list
}

type differences struct {
	list  []Difference
	limit int
}

func (d *differences) full() bool { return len(d.list) >= d.limit }

func (d *differences) add(path, first, second string) {
	if !d.full() {
		d.list = append(d.list, Difference{Path: strings.TrimPrefix(path, "."), First: first, Second: second})
	}
}

func (d *differences) compare(s *shape, path string, first, second unsafe.Pointer) {
	for i := range s.members {
		m := &s.members[i]
		if m.element == nil {
			if one, other := m.load(unsafe.Add(first, m.offset)), m.load(unsafe.Add(second, m.offset)); one != other {
				d.add(path+m.path, m.format(one), m.format(other))
			}
			continue
		}
		for index := range m.length {
			d.compareItem(m.element, path+m.path, index, m.at(first, index), m.at(second, index))
		}
	}
}

func (d *differences) compareItem(s *shape, path string, index int, first, second unsafe.Pointer) {
	if !d.full() && !sameMemory(first, second, 0, s.size) {
		d.compare(s, fmt.Sprintf("%s[%d]", path, index), first, second)
	}
}

func (d *differences) comparePools(p *pool, first, second unsafe.Pointer) {
	one, other := p.table(first), p.table(second)
	before := len(d.list)
	for slot := range max(one.Used, other.Used) {
		switch generation := one.Generations[slot]; {
		case generation != other.Generations[slot]:
			d.add(fmt.Sprintf("%s[%d]", p.path, slot), describeSlot(generation), describeSlot(other.Generations[slot]))
		case slots.Alive(generation):
			d.compareItem(p.entity, p.path, slot, p.at(first, slot), p.at(second, slot))
		}
	}
	if one.Used != other.Used && len(d.list) == before {
		d.add(p.path+" (slots used)", strconv.Itoa(one.Used), strconv.Itoa(other.Used))
	}
}

func describeSlot(generation uint16) string {
	if slots.Alive(generation) {
		return fmt.Sprintf("present (generation %d)", generation)
	}
	return fmt.Sprintf("absent (generation %d)", generation)
}
