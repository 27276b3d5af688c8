package table

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/tickwell/tickwell/content/internal/workbook"
	"github.com/tickwell/tickwell/content/table/internal/cell"
	"github.com/tickwell/tickwell/content/table/internal/header"
	"github.com/tickwell/tickwell/content/table/internal/schema"
	"github.com/tickwell/tickwell/content/table/internal/sheet"
)

// maxJSONBytes limits one file's names and values, since a small workbook can repeat a long text a million times.
const maxJSONBytes = 256 << 20

// rowReader converts the data rows of one sheet.
type rowReader struct {
	file    *sourceReader
	table   *builder
	head    *header.Header
	rows    *sheet.Sheet
	encoder cell.Encoder
	// scripted are the groups that a TypeScript loader reads.
	scripted schema.Groups

	row      sheet.Row
	position int      // of the column being converted
	values   [][]byte // the row's JSON by column; the buffers are reused
	// expected marks the cells in which a value is no surprise.
	expected   [sheet.MaxColumns]bool
	references map[referenceColumn]*references
	marks      decimalMarks
}

type referenceColumn struct {
	position int
	target   string
}

func newRowReader(file *sourceReader, table *builder, head *header.Header, rows *sheet.Sheet) *rowReader {
	reader := &rowReader{
		file: file, table: table, head: head, rows: rows,
		values: make([][]byte, len(head.Columns)), references: map[referenceColumn]*references{},
	}
	reader.encoder = cell.Encoder{Zone: file.options.Zone, Dates1904: rows.Dates1904, OnReference: reader.noteReference}
	for _, output := range file.options.Outputs {
		if output.TypeScriptFile != "" {
			reader.scripted |= groupMasks[output.Group]
		}
	}
	for index := range reader.expected {
		reader.expected[index] = head.Describes(index) || slices.Contains(head.Margin, index)
	}
	return reader
}

func (r *rowReader) readAll(ctx context.Context) {
	for ctx.Err() == nil && !r.file.source.gaveUp() {
		var more bool
		if r.row, more = r.rows.Next(); !more {
			return
		}
		groups := r.rowGroups()
		if groups == 0 {
			continue
		}
		r.checkStrayValues()
		if !r.head.KeyValue && !slices.ContainsFunc(r.head.Columns, r.isFilled) {
			continue
		}
		r.convertRow()
		r.table.add(r.values, groups)
		if r.file.jsonBytes > maxJSONBytes {
			r.file.source.fail(r.rows.Place.Errorf("the file gives over the limit of %d MiB of JSON; split it", maxJSONBytes>>20))
			return
		}
	}
}

// rowGroups returns who receives the row: nobody if it is a comment, and one side if ET's c or s is in its margin.
func (r *rowReader) rowGroups() schema.Groups {
	groups := schema.Everyone
	for _, index := range r.head.Margin {
		mark := r.row.Cell(index)
		if header.IsLeftOut(mark) {
			return 0
		}
		if marked, err := schema.ParseGroups(mark); err == nil {
			groups &= marked
		}
	}
	if r.head.KeyValue || len(r.head.Columns) == 0 {
		return groups
	}
	first := slices.MinFunc(r.head.Columns, func(one, other schema.Column) int { return one.Index - other.Index })
	text := r.row.Cell(first.Index)
	// Text such as "#ff0000" is a value, so a row that starts with text needs both marks.
	isMarked := strings.HasPrefix(text, "##") || !first.Type.TakesAnyText() && header.IsLeftOut(text)
	if isMarked && sheet.Fault(text) == nil {
		return 0
	}
	return groups
}

// checkStrayValues reports values under no header. In a CSV file they mean that the row has slipped.
func (r *rowReader) checkStrayValues() {
	for index, text := range r.row.Cells {
		if text == "" || r.expected[index] {
			continue
		}
		place := r.rows.At(index, r.row.Number)
		if r.rows.IsCSV() && index >= r.head.Width && !r.head.KeyValue {
			r.file.source.fail(place.Errorf("%q lies past the last column; put quotes around a value that holds the separator", text))
			return
		}
		r.file.source.warn(place.Errorf("left out, with any other values in its column, since it has no header"))
		r.expected[index] = true
	}
}

func (r *rowReader) cellsOf(column schema.Column) []string {
	width := len(r.row.Cells)
	return r.row.Cells[min(column.Index, width):min(column.Index+column.Span, width)]
}

func (r *rowReader) isFilled(column schema.Column) bool {
	return slices.ContainsFunc(r.cellsOf(column), func(text string) bool { return text != "" })
}

func (r *rowReader) convertRow() {
	for position, column := range r.head.Columns {
		r.position, r.encoder.ForJavaScript = position, column.Groups&r.scripted != 0
		value, err := r.convertCell(r.values[position][:0], column)
		if err != nil {
			r.file.source.fail(r.rows.At(column.Index, r.row.Number).Errorf("%s: %w", column.Name, err))
			value = nil
		}
		r.values[position] = value
		r.file.jsonBytes += len(column.Name) + len(value)
	}
	for _, fault := range r.table.checkDistinct(r.values, r.row.Number, r.placeOf) {
		r.file.source.fail(fault)
	}
}

func (r *rowReader) placeOf(position int, row sheetRow) workbook.Place {
	place := r.rows.At(r.head.Columns[position].Index, int(row.row))
	place.Sheet = r.table.Sheets[row.sheet]
	return place
}

func (r *rowReader) convertCell(out []byte, column schema.Column) ([]byte, error) {
	cells := r.cellsOf(column)
	for _, text := range cells {
		if err := sheet.Fault(text); err != nil {
			return nil, err
		}
	}
	if len(cells) > 1 && r.isFilled(column) {
		texts := make([]string, len(cells))
		for offset := range texts {
			texts[offset] = r.text(column.Type, column.Index+offset)
		}
		return r.encoder.AppendList(out, column.Type, texts)
	}
	text := cmp.Or(r.text(column.Type, column.Index), column.Default)
	if kind := column.Type.Kind; r.rows.IsCSV() && (kind == schema.Float || kind == schema.Fixed) {
		r.file.source.fail(r.marks.note(text, column.Name, r.rows.At(column.Index, r.row.Number)))
	}
	if text == "" && column.Key {
		return nil, errors.New("the key is empty")
	}
	return r.encoder.Append(out, column.Type, text)
}

// text returns what the author meant by a cell, where Excel stored something else.
func (r *rowReader) text(valueType *schema.Type, index int) string {
	stored := r.row.Cell(index)
	if valueType.Leaf().Kind == schema.String {
		return r.rows.Displayed(r.row, index)
	}
	// Excel takes the list "100,200" for the number 100200, and keeps the comma only in the cell's format.
	if valueType.IsComposite() && len(stored) >= len("1000") {
		if shown := r.rows.Displayed(r.row, index); strings.ReplaceAll(shown, ",", "") == stored {
			return shown
		}
	}
	return stored
}

func (r *rowReader) noteReference(target, value string) {
	key := referenceColumn{r.position, target}
	found := r.references[key]
	if found == nil {
		found = &references{Column: r.head.Columns[r.position].Name, Target: target, Sheet: r.rows.Place.Sheet}
		r.references[key] = found
		r.table.References = append(r.table.References, found)
	}
	found.add(value, r.rows.At(r.head.Columns[r.position].Index, r.row.Number))
}
