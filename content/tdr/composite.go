package tdr

import "fmt"

// composite is a struct or a union.
type composite struct {
	source      *element
	name        string
	isUnion     bool
	version     int
	entries     []*entry
	entryByName map[string]*entry
	memberByID  map[int64]*entry

	versionIndicator link
	sizeInfo         link

	// depth counts the levels of types from here down; it is 0 until linked.
	depth int
	// newest is the highest version of any entry, at any depth.
	newest int
	// unsupported is why this type has no binary form that we can vouch for.
	unsupported error
}

// entry is a field of a struct or a member of a union.
type entry struct {
	source  *element
	name    string
	index   int
	version int
	// newestBefore is the highest version among earlier entries, at any depth.
	newestBefore int

	// An entry with neither a scalar nor a composite is a string.
	scalar    *scalar
	composite *composite

	// count is an array's capacity, or 0 for a single value.
	count int
	// size is a string's capacity with its NUL, or 0 when the schema gives none.
	size int

	defaultBits uint64
	defaultText string

	// id picks a union's member; minID and maxID are the range form.
	id, minID, maxID *int64

	refer    link
	selector link
	sizeInfo link

	// unsupported is why this entry has no binary form that we can vouch for.
	unsupported error
}

func (e *entry) isInteger() bool {
	return e.scalar != nil && e.scalar.kind == integerKind
}

func (e *entry) isUnion() bool {
	return e.composite != nil && e.composite.isUnion
}

func (e *entry) typeName() string {
	switch {
	case e.scalar != nil:
		return e.scalar.name
	case e.composite != nil:
		return e.composite.name
	}
	return stringTypeName
}

// member returns the member that a selector picks, or nil when it picks none.
func (c *composite) member(selector int64) (*entry, error) {
	if member := c.memberByID[selector]; member != nil {
		return member, nil
	}
	// A member without a plain id might be the one that is meant.
	return nil, c.unsupported
}

func (e *entry) checkStringLength(withNUL uint64) error {
	if e.size > 0 && withNUL > uint64(e.size) {
		return fmt.Errorf("the string takes %d bytes with its NUL, but its size is %d", withNUL, e.size)
	}
	return nil
}

func entryNames(entries []*entry) []string {
	return mapped(entries, func(field *entry) string { return field.name })
}
