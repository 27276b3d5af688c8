package layout

import (
	"reflect"
	"unsafe"

	"github.com/tickwell/tickwell/sim/internal/slots"
)

// sparse is how many slots a pool has for each entity, as after a filter, when it is
// quicker to copy them one by one.
const sparse = 16

// pool locates a sim.Pool within the root value. What a free slot holds
// besides its generation is not state.
type pool struct {
	path           string
	offset, size   uintptr
	entitiesOffset uintptr
	capacity       int
	secret         bool
	entity         *shape
	entityType     reflect.Type
	// nilEntity is a nil pointer to entityType.
	nilEntity any
}

// box returns a typed pointer to an entity. An interface is a type and a pointer,
// and setting the second saves reflect's search for the first.
func (p *pool) box(entity unsafe.Pointer) any {
	boxed := p.nilEntity
	(*[2]unsafe.Pointer)(unsafe.Pointer(&boxed))[1] = entity
	return boxed
}

func (p *pool) table(root unsafe.Pointer) *slots.Table {
	return (*slots.Table)(unsafe.Add(root, p.offset))
}

func (p *pool) at(root unsafe.Pointer, slot int) unsafe.Pointer {
	entities := *(*[]byte)(unsafe.Add(root, p.entitiesOffset))
	return unsafe.Add(unsafe.Pointer(unsafe.SliceData(entities)), uintptr(slot)*p.entity.size)
}

// memory returns the entities from the first slot up to count.
func (p *pool) memory(root unsafe.Pointer, count int) []byte {
	return bytesAt(p.at(root, 0), 0, uintptr(count)*p.entity.size)
}

func (p *pool) allocate(root unsafe.Pointer) {
	p.table(root).Generations = make([]uint16, p.capacity)
	sliceType := reflect.SliceOf(p.entityType)
	entities := reflect.NewAt(sliceType, unsafe.Add(root, p.entitiesOffset))
	entities.Elem().Set(reflect.MakeSlice(sliceType, p.capacity, p.capacity))
}

func (p *pool) copy(dst, src unsafe.Pointer) {
	to, from := p.table(dst), p.table(src)
	copy(to.Generations[:max(to.Used, from.Used)], from.Generations)
	to.Used, to.Live, to.FullBelow = from.Used, from.Live, from.FullBelow
	if from.Live*sparse > from.Used {
		copy(p.memory(dst, from.Used), p.memory(src, from.Used))
		return
	}
	for slot := from.NextAlive(0); slot < from.Used; slot = from.NextAlive(slot + 1) {
		copy(bytesAt(p.at(dst, slot), 0, p.entity.size), bytesAt(p.at(src, slot), 0, p.entity.size))
	}
}

// resize sets how many slots are in use.
func (p *pool) resize(root unsafe.Pointer, used int) {
	table := p.table(root)
	if used < table.Used {
		clear(table.Generations[used:table.Used])
	}
	table.Used = used
}

// reset gives a slot a generation and a zero entity.
func (p *pool) reset(root unsafe.Pointer, slot int, generation uint16) {
	p.table(root).Generations[slot] = generation
	clear(bytesAt(p.at(root, slot), 0, p.entity.size))
}
