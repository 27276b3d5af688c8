package tdr

import (
	"slices"
	"strings"
)

// link leads from a struct, through any nested structs, to an integer field that
// holds a length, a selector, a size or a version.
type link []*entry

func (l link) String() string {
	return strings.Join(entryNames(l), ".")
}

func (l link) target() *entry {
	return l[len(l)-1]
}

// link checks how a type nests and resolves its links. The parents are the types
// that are waiting for this one.
func (c *composite) link(parents []*composite) (err error) {
	if c.depth > 0 {
		return nil
	}
	parents = append(parents, c)
	depth := 1
	for _, field := range c.entries {
		if inner := field.composite; inner != nil {
			if err := linkInner(field, parents); err != nil {
				return err
			}
			depth = max(depth, inner.depth+1)
		}
		field.newestBefore = c.newest
		c.newest = max(c.newest, field.newest())
		if err := c.linkEntry(field); err != nil {
			return err
		}
	}
	c.depth = depth
	if c.isUnion {
		return nil
	}
	if c.sizeInfo, err = c.resolveSize(c.source, nil, &c.unsupported); err != nil {
		return err
	}
	return c.linkVersionIndicator()
}

func linkInner(field *entry, parents []*composite) error {
	inner := field.composite
	if slices.Contains(parents, inner) {
		return field.source.errorf("type %s contains itself", inner.name)
	}
	if len(parents)+max(inner.depth, 1) > maxNesting {
		return field.source.errorf("types nest more than %d deep", maxNesting)
	}
	return inner.link(parents)
}

func (e *entry) newest() int {
	if e.composite == nil {
		return e.version
	}
	return max(e.version, e.composite.newest)
}

func (c *composite) linkEntry(field *entry) (err error) {
	source := field.source
	if field.sizeInfo, err = c.resolveSize(source, field, &field.unsupported); err != nil {
		return err
	}
	if c.isUnion {
		// A member has no sibling to read a length or a selector from.
		if source.get("refer") != "" || field.isUnion() && source.get("select") != "" {
			field.unsupported = unconfirmed(source, "a union member with refer or select")
		}
		if field.sizeInfo != nil && (field.sizeInfo[0] != field || field.composite == nil) {
			return source.errorf("sizeinfo %s must be a field inside this member", field.sizeInfo)
		}
		return nil
	}
	if field.refer, err = c.resolve(source, "refer", nil); err != nil {
		return err
	}
	if field.isUnion() {
		if field.selector, err = c.resolve(source, "select", nil); err != nil {
			return err
		}
		if field.selector == nil {
			field.unsupported = unconfirmed(source, "a union with no select")
		}
	}
	for _, needed := range []link{field.refer, field.selector} {
		if needed != nil && needed[0].index >= field.index {
			field.unsupported = source.errorf("%s must come before this entry, which cannot be read without it", needed)
		}
	}
	return nil
}

// resolveSize tries type names first: a struct with sizeinfo="int" may also have
// an entry named "int".
func (c *composite) resolveSize(source *element, this *entry, unsupported *error) (link, error) {
	if named := scalars[strings.ToLower(source.get("sizeinfo"))]; named != nil && named.kind == integerKind {
		*unsupported = unconfirmed(source, "sizeinfo that names a type")
		return nil, nil
	}
	return c.resolve(source, "sizeinfo", this)
}

func (c *composite) linkVersionIndicator() (err error) {
	if c.versionIndicator, err = c.resolve(c.source, "versionindicator", nil); err != nil {
		return err
	}
	// Whatever is read on the way to the version must be in every version.
	newest := 0
	for _, step := range c.versionIndicator {
		newest = max(newest, step.newestBefore, step.version)
	}
	if newest > c.oldestVersion() {
		c.unsupported = c.source.errorf("versionindicator %s cannot be found in older messages: it, or an entry before it, was added in version %d", c.versionIndicator, newest)
	}
	return nil
}

func (c *composite) oldestVersion() int {
	return max(c.version, 1)
}

// resolve follows the dotted path in an attribute. A leading "this." means the
// given entry when that is a struct, and otherwise the enclosing type.
func (c *composite) resolve(source *element, attribute string, this *entry) (link, error) {
	text := source.get(attribute)
	if text == "" {
		return nil, nil
	}
	path, fromThis := strings.CutPrefix(text, "this.")
	names := strings.Split(path, ".")
	if fromThis && this != nil && this.composite != nil && !this.isUnion() {
		names = slices.Insert(names, 0, this.name)
	}
	var steps link
	owner := c
	for _, name := range names {
		if owner == nil {
			return nil, source.errorf("%s %s: %s is not a struct", attribute, excerpt(text), steps)
		}
		step := owner.entryByName[name]
		if step == nil {
			return nil, source.errorf("%s %s: %s has no entry %s", attribute, excerpt(text), owner.name, excerpt(name))
		}
		steps = append(steps, step)
		if step.count > 0 || step.isUnion() {
			return nil, source.errorf("%s %s: %s is an array or a union, not one integer", attribute, excerpt(text), steps)
		}
		owner = step.composite
	}
	if !steps.target().isInteger() {
		return nil, source.errorf("%s %s: %s is not an integer", attribute, excerpt(text), steps)
	}
	return steps, nil
}
