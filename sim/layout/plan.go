// Package layout derives copying, checksums, encoding, deltas and diffs from a
// Go type, so that nobody writes a serialiser and nobody forgets a field.
//
// A type may hold sized integers, bools, arrays, structs and pools, in exported
// fields or not. Package sim documents the `sim:"..."` tags. Games rarely call
// this package: sim.Game compiles the plans that it needs.
package layout

import (
	"encoding/binary"
	"errors"
	"reflect"
	"unsafe"

	"github.com/zeebo/xxh3"
)

// Plan knows the layout of T. It is immutable, so goroutines may share it. A
// value that holds pools must come from New.
type Plan[T any] struct {
	root *shape
}

// Compile makes the plan for T. Its error gives the path of the first field
// that cannot be part of deterministic state.
func Compile[T any]() (*Plan[T], error) {
	if binary.NativeEndian.Uint16([]byte{1, 0}) != 1 {
		return nil, errors.New("big-endian processors are not supported")
	}
	typ := reflect.TypeFor[T]()
	root, err := compileShape(typ, typ.Name(), tags{})
	if err != nil {
		return nil, err
	}
	return &Plan[T]{root: root}, nil
}

// New returns a zero T whose pools have their capacity.
func (p *Plan[T]) New() *T {
	value := new(T)
	for _, pool := range p.root.pools {
		pool.allocate(unsafe.Pointer(value))
	}
	return value
}

// Size returns the length of T's encoding, and false if pools make it vary.
func (p *Plan[T]) Size() (size int, fixed bool) {
	return p.root.encodedSize, len(p.root.pools) == 0
}

// Signature is a hash of T's fields, their types and their tags.
func (p *Plan[T]) Signature() uint64 {
	return xxh3.Hash(p.root.describe(nil))
}

// Checksum hashes the encoding of value, so padding and the processor play no
// part. It reuses the buffer that scratch points to.
func (p *Plan[T]) Checksum(value *T, scratch *[]byte) uint64 {
	*scratch = p.Append((*scratch)[:0], value)
	return Sum(*scratch)
}

// Sum is the checksum of the value that has this encoding.
func Sum(encoding []byte) uint64 { return xxh3.Hash(encoding) }

// Copy makes dst equal to src. They share no memory afterwards.
func (p *Plan[T]) Copy(dst, src *T) {
	p.root.copyMembers(unsafe.Pointer(dst), unsafe.Pointer(src))
	for _, pool := range p.root.pools {
		pool.copy(unsafe.Pointer(dst), unsafe.Pointer(src))
	}
}

// copyMembers copies all that lies between the pools.
func (s *shape) copyMembers(to, from unsafe.Pointer) {
	start := uintptr(0)
	for _, pool := range s.pools {
		copy(bytesAt(to, start, pool.offset-start), bytesAt(from, start, pool.offset-start))
		start = pool.offset + pool.size
	}
	copy(bytesAt(to, start, s.size-start), bytesAt(from, start, s.size-start))
}

func bytesAt(base unsafe.Pointer, offset, length uintptr) []byte {
	if length == 0 {
		// The offset may be the value's end, where no pointer may point.
		return nil
	}
	return unsafe.Slice((*byte)(unsafe.Add(base, offset)), length)
}
