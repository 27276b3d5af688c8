package sim

import (
	"iter"

	"github.com/tickwell/tickwell/sim/internal/slots"
)

// ID names an entity in a Pool. It holds the slot and the slot's generation, so
// the ID of a removed entity does not find the slot's next one. The zero ID
// names nothing. IDs sort by slot.
type ID uint32

const generationBits = 16

func makeID(slot int, generation uint16) ID { return ID(slot)<<generationBits | ID(generation) }

// Slot is the entity's place in its pool, below the pool's capacity.
func (id ID) Slot() int { return int(id >> generationBits) }

// Pool holds entities in stable slots. Its capacity comes from a tag:
//
//	Shells sim.Pool[Shell] `sim:"cap=64"`
//
// Assigning a Pool does not copy its entities.
type Pool[T any] struct {
	table    slots.Table
	entities []T
}

// Add puts an entity in the lowest free slot and returns its ID, or the zero
// ID if the pool is full.
func (p *Pool[T]) Add(entity T) ID {
	table := &p.table
	if table.Generations == nil {
		panic("sim: this pool has no capacity; make the world with Game.Compile or layout.Plan.New")
	}
	for slot := table.FullBelow; slot < len(table.Generations); slot++ {
		if slots.Alive(table.Generations[slot]) {
			continue
		}
		table.Generations[slot]++
		table.Live++
		table.FullBelow, table.Used = slot+1, max(table.Used, slot+1)
		p.entities[slot] = entity
		return makeID(slot, table.Generations[slot])
	}
	table.FullBelow = len(table.Generations)
	return 0
}

// Get returns the entity, or nil if it is gone.
func (p *Pool[T]) Get(id ID) *T {
	slot, generation := id.Slot(), uint16(id)
	if slot >= p.table.Used || !slots.Alive(generation) || p.table.Generations[slot] != generation {
		return nil
	}
	return &p.entities[slot]
}

// Remove frees the entity's slot, if it is still there. A pointer to it can
// still be read until the next Add.
func (p *Pool[T]) Remove(id ID) {
	if p.Get(id) == nil {
		return
	}
	p.table.Generations[id.Slot()]++
	p.table.Live--
	p.table.FullBelow = min(p.table.FullBelow, id.Slot())
}

// Len counts the entities.
func (p *Pool[T]) Len() int { return p.table.Live }

// All yields the entities in ID order. The loop may add and remove entities;
// one added to a later slot is yielded too.
func (p *Pool[T]) All() iter.Seq2[ID, *T] {
	return func(yield func(ID, *T) bool) {
		for slot := 0; slot < p.table.Used; slot++ {
			if generation := p.table.Generations[slot]; !slots.Alive(generation) {
				slot = p.table.NextAlive(slot) - 1
			} else if !yield(makeID(slot, generation), &p.entities[slot]) {
				return
			}
		}
	}
}
