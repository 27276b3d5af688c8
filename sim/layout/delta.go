package layout

import (
	"bytes"
	"unsafe"

	"github.com/tickwell/tickwell/sim/internal/slots"
)

// A delta is nested lists of changes: to a shape's members, an array's elements
// or a pool's slots. Each entry is a one bit, the count of unchanged items
// before it, and the change. A zero bit ends the list.

const generationWidth = 2

// AppendDelta appends what turns base into value. Equal values add no bytes.
func (p *Plan[T]) AppendDelta(buf []byte, base, value *T) []byte {
	from, to := unsafe.Pointer(base), unsafe.Pointer(value)
	writer := bitWriter{buf: buf, length: 8 * len(buf)}
	changed := p.root.writeDelta(&writer, from, to)
	for _, pool := range p.root.pools {
		changed = pool.writeDelta(&writer, from, to) || changed
	}
	if !changed {
		return writer.buf[:len(buf)]
	}
	return writer.buf
}

// ApplyDelta turns the base that a delta was made against into its value.
// After an error, base is safe to use but holds no particular state.
func (p *Plan[T]) ApplyDelta(base *T, delta []byte) error {
	if len(delta) == 0 {
		return nil
	}
	reader := bitReader{data: delta}
	p.root.readDelta(&reader, unsafe.Pointer(base))
	for _, pool := range p.root.pools {
		pool.readDelta(&reader, unsafe.Pointer(base))
	}
	if reader.failed || (reader.position+7)/8 != len(delta) {
		return ErrMalformed
	}
	return nil
}

// changeList writes one list. An entry is written before it is known to hold a
// change, and taken back if it does not.
type changeList struct {
	next, mark int
}

func (l *changeList) begin(w *bitWriter, index int) {
	l.mark = w.length
	w.write(1, 1)
	w.writeCount(index - l.next)
}

func (l *changeList) settle(w *bitWriter, index int, changed bool) {
	if changed {
		l.next = index + 1
	} else {
		w.rewind(l.mark)
	}
}

func (l *changeList) end(w *bitWriter) (changed bool) {
	w.write(0, 1)
	return l.next > 0
}

// nextChange moves index, which starts at -1, to a list's next entry.
func (r *bitReader) nextChange(index *int, length int) bool {
	if r.read(1) == 0 {
		return false
	}
	if skipped := r.readCount(); skipped < length-*index-1 {
		*index += skipped + 1
	} else {
		r.failed = true
	}
	return !r.failed
}

// sameMemory is a shortcut only: padding may differ between equal values.
func sameMemory(first, second unsafe.Pointer, offset, length uintptr) bool {
	return bytes.Equal(bytesAt(first, offset, length), bytesAt(second, offset, length))
}

// writeDelta takes a nil base for a zero value.
func (s *shape) writeDelta(w *bitWriter, base, value unsafe.Pointer) bool {
	var list changeList
	for i := range s.members {
		m := &s.members[i]
		if m.element != nil {
			if base == nil || !sameMemory(base, value, m.offset, uintptr(m.length)*m.element.size) {
				list.begin(w, i)
				list.settle(w, i, m.writeElements(w, base, value))
			}
			continue
		}
		change := m.bits(unsafe.Add(value, m.offset))
		if base != nil {
			change -= m.bits(unsafe.Add(base, m.offset))
		}
		if change != 0 {
			list.begin(w, i)
			if m.traits&traitBool == 0 {
				w.writeChange(m.wrap(change), m.width)
			}
			list.settle(w, i, true)
		}
	}
	return list.end(w)
}

func (m *member) writeElements(w *bitWriter, base, value unsafe.Pointer) bool {
	var list changeList
	for index := range m.length {
		var from unsafe.Pointer
		if base != nil {
			if from = m.at(base, index); sameMemory(from, m.at(value, index), 0, m.element.size) {
				continue
			}
		}
		list.begin(w, index)
		list.settle(w, index, m.element.writeDelta(w, from, m.at(value, index)))
	}
	return list.end(w)
}

func (s *shape) readDelta(r *bitReader, value unsafe.Pointer) {
	for i := -1; r.nextChange(&i, len(s.members)); {
		m := &s.members[i]
		switch {
		case m.element != nil:
			for index := -1; r.nextChange(&index, m.length); {
				m.element.readDelta(r, m.at(value, index))
			}
		case m.traits&traitBool != 0:
			*(*uint8)(unsafe.Add(value, m.offset)) ^= 1
		default:
			m.add(unsafe.Add(value, m.offset), r.readChange(m.width))
		}
	}
}

// writeCounter writes a bit that says whether a 16-bit counter changed, and how.
func (w *bitWriter) writeCounter(from, to uint16) (changed bool) {
	if from == to {
		w.write(0, 1)
		return false
	}
	w.write(1, 1)
	w.writeChange(int64(int16(to-from)), generationWidth)
	return true
}

func (r *bitReader) readCounter(from uint16) uint16 {
	if r.read(1) == 0 {
		return from
	}
	return from + uint16(r.readChange(generationWidth))
}

func (p *pool) writeDelta(w *bitWriter, base, value unsafe.Pointer) bool {
	from, to := p.table(base), p.table(value)
	resized := w.writeCounter(uint16(from.Used), uint16(to.Used))
	var list changeList
	for slot := p.nextUnlike(base, value, 0); slot < to.Used; slot = p.nextUnlike(base, value, slot+1) {
		before, generation := p.at(base, slot), to.Generations[slot]
		list.begin(w, slot)
		changed := w.writeCounter(from.Generations[slot], generation)
		if changed {
			before = nil
		}
		if slots.Alive(generation) {
			changed = p.entity.writeDelta(w, before, p.at(value, slot)) || changed
		}
		list.settle(w, slot, changed)
	}
	return list.end(w) || resized
}

// nextUnlike returns the first slot from one on that may have changed, or else the count of slots.
func (p *pool) nextUnlike(base, value unsafe.Pointer, slot int) int {
	to := p.table(value).Generations[:p.table(value).Used]
	from, before, after, size := p.table(base).Generations[:len(to)], p.at(base, 0), p.at(value, 0), p.entity.size
	for slot < len(to) && to[slot] == from[slot] && (!slots.Alive(to[slot]) || sameMemory(before, after, uintptr(slot)*size, size)) {
		slot++
	}
	return slot
}

func (p *pool) readDelta(r *bitReader, root unsafe.Pointer) {
	table := p.table(root)
	used := int(r.readCounter(uint16(table.Used)))
	if used > p.capacity {
		r.failed = true
		return
	}
	p.resize(root, used)
	for slot := -1; r.nextChange(&slot, used); {
		generation := r.readCounter(table.Generations[slot])
		if generation != table.Generations[slot] {
			p.reset(root, slot, generation)
		}
		if slots.Alive(generation) {
			p.entity.readDelta(r, p.at(root, slot))
		}
	}
	table.Recount()
}
