package tdr

import (
	"math"
	"strings"
)

// loader turns XML elements into a Schema.
type loader struct {
	schema *Schema
	macros map[string]*macro
}

// Load reads a schema and the files that it includes, which are found relative
// to the file that names them. An error gives the file and line.
func Load(path string) (*Schema, error) {
	files := includer{seen: map[string]bool{}}
	metalib, err := files.read(path, nil)
	if err != nil {
		return nil, err
	}
	schema := &Schema{name: metalib.get("name"), version: 1, typesByName: map[string]*composite{}}
	loading := loader{schema: schema, macros: map[string]*macro{}}
	if err := loading.build(metalib, files.declarations); err != nil {
		return nil, err
	}
	return schema, nil
}

// build works in passes, so that a name may be used before it is declared.
func (l *loader) build(metalib *element, declarations []*element) error {
	for _, source := range declarations {
		if err := l.declare(source); err != nil {
			return err
		}
	}
	for _, declared := range l.schema.macros {
		if err := l.resolveMacro(declared); err != nil {
			return err
		}
	}
	if _, err := l.version(metalib); err != nil {
		return err
	}
	for _, declared := range l.schema.types {
		if err := l.defineType(declared); err != nil {
			return err
		}
	}
	for _, defined := range l.schema.types {
		if err := defined.link(nil); err != nil {
			return err
		}
	}
	return nil
}

func (l *loader) declare(source *element) error {
	switch source.tag {
	case "macro":
		_, err := l.declareMacro(source)
		return err
	case "macrosgroup":
		return l.declareGroup(source)
	case "struct", "union":
		return l.declareType(source)
	case "index":
		return nil
	}
	return source.errorf("<%s> cannot be inside <metalib>, which holds include, macro, macrosgroup, struct and union", source.tag)
}

func (l *loader) declareType(source *element) error {
	name, err := source.requireName()
	if err != nil {
		return err
	}
	key := strings.ToLower(name)
	if scalars[key] != nil || key == stringTypeName {
		return source.errorf("this is the name of a built-in type, and type names ignore case")
	}
	if first := l.schema.typesByName[key]; first != nil {
		return source.errorf("this type is already declared at %s", first.source.position())
	}
	declared := &composite{source: source, name: name, isUnion: source.tag == "union", entryByName: map[string]*entry{}}
	l.schema.typesByName[key] = declared
	l.schema.types = append(l.schema.types, declared)
	return nil
}

// version reads a version attribute. The schema's version is the highest seen,
// because the one on metalib is often missing or stale.
func (l *loader) version(source *element) (int, error) {
	version, err := l.bounded(source, "version", 0, math.MaxInt32)
	l.schema.version = max(l.schema.version, version)
	return version, err
}

func (l *loader) defineType(owner *composite) (err error) {
	if owner.version, err = l.version(owner.source); err != nil {
		return err
	}
	if owner.isUnion {
		owner.memberByID = map[int64]*entry{}
	}
	for _, source := range owner.source.children {
		if source.tag == "index" {
			continue
		}
		if source.tag != "entry" {
			return source.errorf("<%s> cannot be inside <%s>, which holds <entry>", source.tag, owner.source.tag)
		}
		if err := l.addEntry(owner, source); err != nil {
			return err
		}
	}
	return nil
}
