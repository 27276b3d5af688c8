package grid

import (
	"math/bits"
	"slices"

	"github.com/tickwell/tickwell/sim/fixed"
)

// Moving indexes entities by their boxes. It is a hash table of squares, so its
// memory and the cost of filling it follow the number of entities, wherever
// they are. It works best for entities of similar size, since the largest sets
// the size of the squares.
//
// The zero Moving is empty and ready. It allocates only when it holds more
// entities than ever before. Use it from one goroutine.
type Moving[ID ~uint32] struct {
	entries []entry[ID]
	// largest is the longest side of any box.
	largest fixed.Num
	// buckets holds the head of each chain of entries. It is empty until a
	// query needs it.
	buckets []int32
	// A query marks the entries that it finds, and reads them back in their order. That
	// is id order unless they are shuffled, and costs far less than sorting.
	marks    marks
	shuffled bool
}

type entry[ID ~uint32] struct {
	box  Box
	id   ID
	next int32
}

const (
	endOfChain = -1
	// fewEntries is how many are quicker to check one by one than to hash.
	fewEntries = 16
)

// square is a position in the hashed grid, whose side is a power of two.
type square struct {
	x, y int64
}

// Reset empties the index and keeps its memory.
func (m *Moving[ID]) Reset() {
	m.entries, m.buckets, m.largest, m.shuffled = m.entries[:0], m.buckets[:0], 0, false
}

// Insert adds an entity. Insert them all before the first query: the query
// after an Insert files every entity again. Queries are quickest if the ids
// come in order, as they do from a pool.
func (m *Moving[ID]) Insert(id ID, box Box) {
	if last := len(m.entries) - 1; last >= 0 && id < m.entries[last].id {
		m.shuffled = true
	}
	m.entries = append(m.entries, entry[ID]{box: box, id: id})
	m.largest = max(m.largest, box.Max.X-box.Min.X, box.Max.Y-box.Min.Y)
	m.buckets = m.buckets[:0]
}

// AppendOverlapping appends the entities that overlap an area, in id order.
func (m *Moving[ID]) AppendOverlapping(found []ID, area Box) []ID {
	start := len(found)
	if len(m.entries) <= fewEntries {
		found = m.scan(found, area)
	} else {
		found = m.lookUp(found, area)
	}
	if m.shuffled {
		slices.Sort(found[start:])
	}
	return found
}

func (m *Moving[ID]) scan(found []ID, area Box) []ID {
	for i := range m.entries {
		if entry := &m.entries[i]; entry.box.Overlaps(area) {
			found = append(found, entry.id)
		}
	}
	return found
}

func (m *Moving[ID]) lookUp(found []ID, area Box) []ID {
	first, last := m.squareAt(area.Min), m.squareAt(area.Max)
	// An entry is filed under its Min corner, which may be one square back.
	first.x--
	first.y--
	// An area with more squares than there are entities is quicker to scan.
	if columns, rows := last.x-first.x+1, last.y-first.y+1; rows < 1 || columns > int64(len(m.entries))/rows {
		return m.scan(found, area)
	}
	if len(m.buckets) == 0 {
		m.fillBuckets()
	}
	for y := first.y; y <= last.y; y++ {
		for x := first.x; x <= last.x; x++ {
			// Squares can share a bucket, and then mark the same entries twice.
			for i := *m.bucket(square{x, y}); i != endOfChain; i = m.entries[i].next {
				if m.entries[i].box.Overlaps(area) {
					m.marks.set(uint(i))
				}
			}
		}
	}
	m.marks.drain(func(i int) { found = append(found, m.entries[i].id) })
	return found
}

func (m *Moving[ID]) fillBuckets() {
	// A power of two that leaves over half of the buckets empty.
	count := 2 << bits.Len(uint(len(m.entries)))
	for range count {
		m.buckets = append(m.buckets, endOfChain)
	}
	m.marks.fit(len(m.entries))
	for i := range m.entries {
		entry := &m.entries[i]
		head := m.bucket(m.squareAt(entry.box.Min))
		entry.next, *head = *head, int32(i)
	}
}

func (m *Moving[ID]) squareAt(point fixed.Vec) square {
	shift := bits.Len64(uint64(max(m.largest, fixed.One)))
	return square{int64(point.X >> shift), int64(point.Y >> shift)}
}

func (m *Moving[ID]) bucket(at square) *int32 {
	// 2^32 over the golden ratio puts each row far from the rows near it.
	const rowSpread = 0x9e3779b9
	hash := uint32(at.x) + uint32(at.y)*rowSpread
	return &m.buckets[hash&uint32(len(m.buckets)-1)]
}
