// Package schema describes a table's columns, and parses the types written in its header.
package schema

// Kind is the sort of value that a type holds.
type Kind uint8

// The kinds. Any is a value whose text decides what it is.
const (
	Integer Kind = iota
	Float
	Fixed
	Bool
	String
	Date
	Enum
	Any
	List
	Map
	Object
)

// Type says how a cell is read and what it may hold.
type Type struct {
	Kind     Kind
	Optional bool

	Bits     int // of an Integer
	Unsigned bool
	Members  []Member // of an Enum
	Numbered bool     // an Enum that is written as numbers, not names
	Key      *Type    // of a Map
	Element  *Type    // of a List or a Map
	Distinct bool     // a List without repeats
	Fields   []Field  // of an Object

	Separators string // any of these characters parts the items
	Range      *Range
	Reference  string // "Table" or "column@Table"; a final ? lets 0 and "" pass
	Zone       string
}

// Member is one choice of an enum.
type Member struct {
	Name   string
	Number int
}

// Field is a named part of an object.
type Field struct {
	Name    string
	Type    *Type
	Comment string
	// Column is the position of the column that fills the field, in what Nest was given, or NoColumn.
	Column int
}

// NoColumn marks a field that is not one whole column.
const NoColumn = -1

// IsComposite reports whether a value has parts.
func (t *Type) IsComposite() bool { return t.Kind == List || t.Kind == Map || t.Kind == Object }

// IsNumber reports whether a value is a number.
func (t *Type) IsNumber() bool { return t.Kind == Integer || t.Kind == Float || t.Kind == Fixed }

// Leaf returns the type of the innermost elements, or t if it has none.
func (t *Type) Leaf() *Type {
	for t.Element != nil {
		t = t.Element
	}
	return t
}

// TakesAnyText reports whether no text could be wrong for the type.
func (t *Type) TakesAnyText() bool { return t.Leaf().Kind == String || t.Leaf().Kind == Any }

// scalars has the names that Luban, C#, Go and TypeScript give each simple type.
var scalars = map[string]Type{
	"sbyte": signed(8), "short": signed(16), "int": signed(32), "integer": signed(32), "long": signed(64),
	"int8": signed(8), "int16": signed(16), "int32": signed(32), "int64": signed(64),
	"byte": unsigned(8), "ushort": unsigned(16), "uint": unsigned(32), "ulong": unsigned(64),
	"uint8": unsigned(8), "uint16": unsigned(16), "uint32": unsigned(32), "uint64": unsigned(64),
	"float": {Kind: Float}, "double": {Kind: Float}, "number": {Kind: Float},
	"float32": {Kind: Float}, "float64": {Kind: Float},
	"fixed": {Kind: Fixed},
	"bool":  {Kind: Bool}, "boolean": {Kind: Bool},
	"string": {Kind: String}, "str": {Kind: String}, "text": {Kind: String},
	"date": {Kind: Date}, "datetime": {Kind: Date},
	"any": {Kind: Any}, "json": {Kind: Any},
}

func signed(bits int) Type   { return Type{Kind: Integer, Bits: bits} }
func unsigned(bits int) Type { return Type{Kind: Integer, Bits: bits, Unsigned: true} }
