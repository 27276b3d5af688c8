package schema

import (
	"slices"
	"strings"
)

// Column is one field of a table.
type Column struct {
	Name    string // dots nest it in objects
	Comment string
	Type    *Type
	Groups  Groups
	Key     bool
	Unique  bool
	Default string   // the text that an empty cell stands for
	Ignored []string // attributes that mean nothing here

	// Index is the column's first cell in a row, and Span is how many it covers. Only a list covers several.
	Index, Span int
}

// Nest returns the type of a row as some groups see it, with "pos.x" and "pos.y" gathered into an object "pos".
func Nest(columns []Column, groups Groups) *Type {
	row := &Type{Kind: Object}
	for position, column := range columns {
		if column.Groups&groups == 0 {
			continue
		}
		parent, path := row, strings.Split(column.Name, ".")
		for _, name := range path[:len(path)-1] {
			parent = parent.child(name)
		}
		field := Field{Name: path[len(path)-1], Type: column.Type, Comment: column.Comment, Column: position}
		parent.Fields = append(parent.Fields, field)
	}
	return row
}

func (t *Type) child(name string) *Type {
	if at := slices.IndexFunc(t.Fields, func(field Field) bool { return field.Name == name }); at >= 0 {
		return t.Fields[at].Type
	}
	object := &Type{Kind: Object}
	t.Fields = append(t.Fields, Field{Name: name, Type: object, Column: NoColumn})
	return object
}

// Clashes reports whether two columns would fill the same field, or differ only in letter case.
func (c *Column) Clashes(other *Column) bool {
	mine, theirs := strings.ToLower(c.Name)+".", strings.ToLower(other.Name)+"."
	return strings.HasPrefix(mine, theirs) || strings.HasPrefix(theirs, mine)
}
