package header

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/tickwell/tickwell/content/table/internal/cell"
	"github.com/tickwell/tickwell/content/table/internal/schema"
	"github.com/tickwell/tickwell/content/table/internal/sheet"
)

const (
	// keyMark is how oops-framework marks a key, in the comment row.
	keyMark = "【KEY】"
	// maxNameBytes bounds how deeply dotted names can nest.
	maxNameBytes = 256
)

// read builds the columns. Those with errors are left out, so that the rest of the sheet can still be checked.
func (l *layout) read(source *sheet.Sheet) (*Header, []error) {
	found := &Header{KeyValue: l.keyValue, layout: l, Width: max(len(l.names.Cells), len(l.types.Cells))}
	var problems []error
	for index := range found.Width {
		if l.skips(source, index) {
			continue
		}
		column, err := l.column(source, index)
		if err == nil {
			if at := slices.IndexFunc(found.Columns, func(other schema.Column) bool { return other.Clashes(&column) }); at >= 0 {
				err = source.At(index, l.names.Number).Errorf("%s: the name clashes with %s at %s", column.Name,
					found.Columns[at].Name, source.At(found.Columns[at].Index, l.names.Number).Cell())
			}
		}
		if err != nil {
			problems = append(problems, err)
			continue
		}
		found.Columns = append(found.Columns, column)
	}
	if len(found.Columns) == 0 && len(problems) == 0 {
		return nil, nil
	}
	found.Margin, found.Warnings = l.margin(), l.warnings
	found.chooseKey()
	return found, problems
}

// skips reports whether a column is not part of the table.
func (l *layout) skips(source *sheet.Sheet, index int) bool {
	name := l.names.Cell(index)
	dropped := slices.ContainsFunc(l.groups, func(row sheet.Row) bool { return row.Cell(index) == "#" })
	if index == l.marker || dropped || IsLeftOut(name) {
		return true
	}
	if l.types.Cell(index) == "" && name != "" {
		l.warnings = append(l.warnings, source.At(index, l.types.Number).Errorf(
			"%s: left out, since it has no type; give it one, or start its name with #", name))
	}
	return l.types.Cell(index) == ""
}

func (l *layout) column(source *sheet.Sheet, index int) (schema.Column, error) {
	name, attributes := l.names.Cell(index), ""
	if at := strings.IndexByte(name, '#'); at >= 0 {
		name, attributes = strings.TrimSpace(name[:at]), name[at:]
	}
	fail := func(row sheet.Row, err error) (schema.Column, error) {
		if name != "" {
			err = fmt.Errorf("%s: %w", strings.Join(strings.Fields(name), " "), err)
		}
		return schema.Column{}, source.At(index, row.Number).Errorf("%w", err)
	}
	if err := checkName(name); err != nil {
		return fail(l.names, err)
	}
	column, err := schema.ParseColumn(l.types.Cell(index))
	if err != nil {
		return fail(l.types, err)
	}
	if err := column.AddAttributes(attributes); err != nil {
		return fail(l.names, err)
	}
	column.Name, column.Comment = strings.TrimSpace(strings.ReplaceAll(name, keyMark, "")), l.comment(index)
	column.Key = column.Key || strings.Contains(strings.ToUpper(name+column.Comment), keyMark)
	column.Index, column.Span = index, l.span(source, index, column.Type)
	if err := checkAttributes(column); err != nil {
		return fail(l.types, err)
	}
	groups, row, err := l.groupsOf(source, index)
	if err != nil {
		return fail(row, err)
	}
	column.Groups &= groups
	for _, attribute := range column.Ignored {
		l.warnings = append(l.warnings, source.At(index, l.types.Number).Errorf("%s: #%s= has no effect", name, attribute))
	}
	return column, nil
}

func checkName(name string) error {
	switch {
	case name == "":
		return errors.New("the column has a type but no name")
	case len(name) > maxNameBytes:
		return fmt.Errorf("the name is over the limit of %d bytes", maxNameBytes)
	case strings.ContainsFunc(name, unicode.IsControl):
		return errors.New("a name cannot hold a line break or a tab; put comments in a row of their own")
	case strings.HasPrefix(name, "*"):
		return errors.New("lists over several rows, Luban's *name, are not supported; put the list in one cell or across columns")
	case strings.HasPrefix(name, "$"):
		return errors.New("polymorphic beans, Luban's $type, are not supported; use an enum column and optional fields")
	case strings.ContainsAny(name, "[]"):
		return errors.New("a name cannot hold brackets; to spread a list, leave the headers to its right empty")
	case slices.Contains(strings.Split(name, "."), ""):
		return errors.New("a dot must stand between two names, as in pos.x")
	}
	return nil
}

func checkAttributes(column schema.Column) error {
	if column.Key && (column.Type.IsComposite() || column.Type.Optional || column.Type.Kind == schema.Any) {
		return errors.New("a key needs a simple type that is not optional")
	}
	if column.Default == "" {
		return nil
	}
	if _, err := new(cell.Encoder).Append(nil, column.Type, column.Default); err != nil {
		return fmt.Errorf("#default: %w", err)
	}
	return nil
}

// groupsOf combines the group cells over a column, and ET's cell A1, which speaks for the whole sheet.
// After an error it returns the row at fault.
func (l *layout) groupsOf(source *sheet.Sheet, index int) (schema.Groups, sheet.Row, error) {
	var cells []string
	wholeSheet := schema.Everyone
	for _, row := range l.groups {
		if row.Number == 1 && len(row.Cells) == 1 && l.isBlank(0) {
			if groups, err := schema.ParseGroups(row.Cell(0)); err == nil {
				wholeSheet = groups
			}
		}
		cells = append(cells, mergedCell(source, row, index))
		if _, err := schema.ParseGroups(cells[len(cells)-1]); err != nil {
			return 0, row, err
		}
	}
	groups, err := schema.ParseGroups(cells...)
	return groups & wholeSheet, sheet.Row{}, err
}

// mergedCell returns a cell's text, or that of a cell to its left that is merged over it.
func mergedCell(source *sheet.Sheet, row sheet.Row, index int) string {
	for start := index; start >= 0; start-- {
		if row.Cell(start) != "" && start+source.Width(start, row.Number) > index {
			return row.Cell(start)
		}
	}
	return ""
}

// span returns how many cells a column covers. A list covers those that its name or type is merged over,
// or else those to its right that have no header.
func (l *layout) span(source *sheet.Sheet, index int, columnType *schema.Type) int {
	if columnType.Kind != schema.List || l.keyValue {
		return 1
	}
	limit := sheet.MaxColumns
	if merged := max(source.Width(index, l.names.Number), source.Width(index, l.types.Number)); merged > 1 {
		limit = min(limit, index+merged)
	} else if columnType.TakesAnyText() || source.IsCSV() && index == len(l.types.Cells)-1 {
		return 1 // A note beside the table, or a stray separator, would pass for an item.
	}
	end := index + 1
	for end < limit && l.isBlank(end) {
		end++
	}
	return end - index
}

func (l *layout) margin() (indexes []int) {
	if l.marker != noMarker {
		return []int{l.marker}
	}
	for index := 0; index < l.firstIndex() && l.isBlank(index) && !l.keyValue; index++ {
		indexes = append(indexes, index)
	}
	return indexes
}

// chooseKey makes a column called "id" the key of a table that marks none.
func (h *Header) chooseKey() {
	if h.KeyValue || slices.ContainsFunc(h.Columns, func(column schema.Column) bool { return column.Key }) {
		return
	}
	for position, column := range h.Columns {
		column.Key = strings.EqualFold(column.Name, "id")
		if column.Key && checkAttributes(column) == nil {
			h.Columns[position] = column
		}
	}
}
