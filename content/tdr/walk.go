package tdr

import (
	"fmt"
	"strings"
)

// walk is what decoding and encoding both track on their way through a message.
type walk struct {
	*Codec
	version int
	values  int
	path    []pathStep
}

// pathStep is an entry's name or, when that is empty, an index into an array.
type pathStep struct {
	name  string
	index int
}

func (c *Codec) newWalk() walk {
	return walk{Codec: c, version: c.startingVersion()}
}

// enter starts a value, and leave ends it. After an error the path is left as it
// was, to say where the error lies.
func (w *walk) enter(step pathStep) error {
	w.path = append(w.path, step)
	w.values++
	if w.values > maxValues {
		return errTooManyValues
	}
	return nil
}

func (w *walk) leave() {
	w.path = w.path[:len(w.path)-1]
}

func (w *walk) where() string {
	var text strings.Builder
	text.WriteString(w.root.name)
	for _, step := range w.path {
		if step.name == "" {
			fmt.Fprintf(&text, "[%d]", step.index)
		} else {
			text.WriteString("." + step.name)
		}
	}
	return text.String()
}

// slot remembers an integer of the message for the links that lead to it. A
// struct's slot has one child for each entry.
type slot struct {
	children []slot
	value    int64
	offset   int
	onWire   bool

	// indicates, in decoding, is the struct whose version this integer states.
	indicates *composite
	// given, in encoding, says that the JSON stated the value.
	given bool
	// settled, in encoding, says that part of the message relies on the value.
	settled bool
}

func (s *slot) child(owner *composite, field *entry) *slot {
	if owner.isUnion {
		// Only one member is ever present, however many the union has.
		return s
	}
	if s.children == nil {
		s.children = make([]slot, len(owner.entries))
	}
	return &s.children[field.index]
}

// scope is one struct or union within a message.
type scope struct {
	owner *composite
	slot  *slot
	// selector picked a union's member, and picks again if that is a union too.
	selector selector
	// sizes wait for the scope's end, as a size field may follow what it measures.
	sizes []measuredSize
}

// selector is the field that picks a union's member.
type selector struct {
	field link
	slot  *slot
}

type measuredSize struct {
	field    link
	measures string
	bytes    int
}

// versionSlot makes the slot of a versionindicator before the walk reaches it.
func (s *scope) versionSlot() *slot {
	owner, found := s.owner, s.slot
	for _, step := range s.owner.versionIndicator {
		found = found.child(owner, step)
		owner = step.composite
	}
	return found
}

// written returns the slot that a link leads to, or nil if it is not on the wire.
func (s *scope) written(steps link) *slot {
	owner, found := s.owner, s.slot
	for _, step := range steps {
		if found.children == nil {
			return nil
		}
		found = found.child(owner, step)
		owner = step.composite
	}
	if !found.onWire {
		return nil
	}
	return found
}

// need returns the length or selector that an entry cannot do without.
func (s *scope) need(steps link, version int) (*slot, error) {
	found := s.written(steps)
	if found == nil {
		return nil, fmt.Errorf("this depends on %s, which version %d does not have", steps, version)
	}
	return found, nil
}

func (s *scope) selectorFor(field *entry, version int) (selector, error) {
	if s.owner.isUnion {
		return s.selector, nil
	}
	found, err := s.need(field.selector, version)
	return selector{field: field.selector, slot: found}, err
}

func (s *scope) measure(field link, measures string, bytes int) {
	if field != nil {
		s.sizes = append(s.sizes, measuredSize{field: field, measures: measures, bytes: bytes})
	}
}
