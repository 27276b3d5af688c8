package loader

import (
	"fmt"
	"go/format"
	"go/token"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	"github.com/tickwell/tickwell/content/table/internal/schema"
)

const goRuntime = `
func loadRows(files fs.FS, name string, rows any) error {
	data, err := fs.ReadFile(files, name)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, rows); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}
`

// goFile gathers the parts of the generated file.
type goFile struct {
	types                       scope
	fields, loads, declarations strings.Builder
	usesTime, usesFixed         bool
	// selectors holds the Go path to each column of the current table, by the column's name.
	selectors map[string]goColumn
}

type goColumn struct{ selector, typeName string }

// Go returns a file with a struct for each table's rows, and a Load function. The package is named for its folder.
func Go(path string, tables []Table) ([]byte, error) {
	file := &goFile{types: scope{"Tables": true, "Load": true}}
	members := scope{}
	for _, table := range tables {
		if err := file.addTable(table, members.claim(table.Name)); err != nil {
			return nil, fmt.Errorf("%s: %w", table.Name, err)
		}
	}
	imports := "\"encoding/json\"\n\"fmt\"\n\"io/fs\"\n"
	if file.usesTime {
		imports += "\"time\"\n"
	}
	if file.usesFixed {
		imports += "\n\"github.com/tickwell/tickwell/sim/fixed\"\n"
	}
	return format.Source(fmt.Appendf(nil, `%s
package %s

import (
%s)

// Tables holds every table.
type Tables struct {
%s}

// Load reads the tables' JSON files.
func Load(files fs.FS) (*Tables, error) {
tables := &Tables{}
%sreturn tables, nil
}
%s%s`, generatedNotice, packageName(path), imports, &file.fields, &file.loads, &file.declarations, goRuntime))
}

func packageName(path string) string {
	name := strings.ToLower(scope{}.claim(filepath.Base(filepath.Dir(path))))
	if token.IsKeyword(name) {
		return name + "tables"
	}
	return name
}

func (f *goFile) addTable(table Table, member string) error {
	f.selectors = map[string]goColumn{}
	row, err := f.declareStruct(table.Row, member+"Row", "", "row")
	if err != nil {
		return err
	}
	holder := f.types.claim(member + "Table")
	fmt.Fprintf(&f.fields, "%s %s\n", member, holder)
	fmt.Fprintf(&f.loads, "if err := loadRows(files, %q, &tables.%s.Rows); err != nil {\nreturn nil, err\n}\n", table.Name+".json", member)
	fmt.Fprintf(&f.declarations, "\n// %s is the table in %q.\ntype %s struct {\nRows []%s\n", holder, table.Name+".json", holder, row)
	if len(table.Key) == 0 {
		f.declarations.WriteString("}\n")
		return nil
	}
	f.addIndex(table, holder, row)
	fmt.Fprintf(&f.loads, "tables.%s.index()\n", member)
	return nil
}

// addIndex ends a table's struct, and gives it a Get method that takes the key's columns.
func (f *goFile) addIndex(table Table, holder, row string) {
	var parameters, given, stored []string
	names := scope{}
	for _, column := range table.Key {
		parameter, field := "key"+names.claim(column.Name), f.selectors[column.Name]
		normalized := ""
		if column.Type.Kind == schema.Date {
			normalized = ".UTC()" // Equal moments in different zones are different map keys.
		}
		parameters = append(parameters, parameter+" "+field.typeName)
		given, stored = append(given, parameter+normalized), append(stored, field.selector+normalized)
	}
	fmt.Fprintf(&f.declarations, `byKey map[%[3]s]*%[2]s
}

// Get returns the row with a key, or nil.
func (t *%[1]s) Get(%[4]s) *%[2]s {
return t.byKey[%[3]s{%[5]s}]
}

func (t *%[1]s) index() {
t.byKey = make(map[%[3]s]*%[2]s, len(t.Rows))
for position := range t.Rows {
row := &t.Rows[position]
t.byKey[%[3]s{%[6]s}] = row
}
}
`, holder, row, fmt.Sprintf("[%d]any", len(table.Key)),
		strings.Join(parameters, ", "), strings.Join(given, ", "), strings.Join(stored, ", "))
}

// declareStruct returns the new type's name. The column and selector prefixes lead from the row to the object.
func (f *goFile) declareStruct(object *schema.Type, wanted, columnPrefix, selector string) (string, error) {
	name, members := f.types.claim(wanted), scope{}
	var body strings.Builder
	for _, field := range object.Fields {
		if strings.ContainsFunc(field.Name, isBarredFromTags) {
			return "", fmt.Errorf("Go cannot read a JSON field called %q; rename the column", field.Name)
		}
		member := members.claim(field.Name)
		column, path := columnPrefix+field.Name, selector+"."+member
		typeName, err := f.typeName(field.Type, name+member, column+".", path)
		if err != nil {
			return "", err
		}
		f.selectors[column] = goColumn{selector: path, typeName: typeName}
		if field.Comment != "" {
			fmt.Fprintf(&body, "// %s\n", field.Comment)
		}
		fmt.Fprintf(&body, "%s %s `json:%q`\n", member, typeName, field.Name)
	}
	fmt.Fprintf(&f.declarations, "\ntype %s struct {\n%s}\n", name, &body)
	return name, nil
}

// isBarredFromTags follows encoding/json, which silently ignores a tag that holds such a character.
func isBarredFromTags(character rune) bool {
	return !unicode.IsLetter(character) && !unicode.IsDigit(character) && !strings.ContainsRune("!#$%&()*+-./:;<=>?@[]^_{|}~ ", character)
}

func (f *goFile) typeName(valueType *schema.Type, wanted, columnPrefix, selector string) (name string, err error) {
	switch valueType.Kind {
	case schema.Any:
		return "any", nil
	case schema.List, schema.Map:
		container := "[]"
		if valueType.Key != nil {
			container = "map[" + f.simpleName(valueType.Key, wanted+"Key") + "]"
		}
		name, err = f.typeName(valueType.Element, wanted, columnPrefix, selector)
		return container + name, err
	case schema.Object:
		name, err = f.declareStruct(valueType, wanted, columnPrefix, selector)
	default:
		name = f.simpleName(valueType, wanted)
	}
	if valueType.Optional {
		name = "*" + name
	}
	return name, err
}

func (f *goFile) simpleName(valueType *schema.Type, wanted string) string {
	switch valueType.Kind {
	case schema.Integer:
		if valueType.Unsigned {
			return "uint" + strconv.Itoa(valueType.Bits)
		}
		return "int" + strconv.Itoa(valueType.Bits)
	case schema.Float:
		return "float64"
	case schema.Fixed:
		f.usesFixed = true
		return "fixed.Num"
	case schema.Bool:
		return "bool"
	case schema.Date:
		f.usesTime = true
		return "time.Time"
	case schema.Enum:
		return f.declareEnum(valueType, wanted)
	}
	return "string"
}

func (f *goFile) declareEnum(enum *schema.Type, wanted string) string {
	name, underlying := f.types.claim(wanted), "string"
	if enum.Numbered {
		underlying = "int32"
	}
	fmt.Fprintf(&f.declarations, "\ntype %s %s\n\nconst (\n", name, underlying)
	for _, member := range enum.Members {
		fmt.Fprintf(&f.declarations, "%s %s = %s\n", f.types.claim(name+" "+member.Name), name, literal(enum, member))
	}
	f.declarations.WriteString(")\n")
	return name
}
