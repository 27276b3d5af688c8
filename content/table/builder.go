package table

import (
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/tickwell/tickwell/content/internal/workbook"
	"github.com/tickwell/tickwell/content/table/internal/cell"
	"github.com/tickwell/tickwell/content/table/internal/header"
	"github.com/tickwell/tickwell/content/table/internal/schema"
)

// builder gathers one table's rows from one or more sheets.
type builder struct {
	*summary
	keyValue bool
	writers  []*jsonWriter // for each output; nil where the table has no column for it
	distinct []*distinctColumns
	// referable holds the values of the columns that others may refer to, by position.
	referable map[int]*strings.Builder
}

// distinctColumns are columns whose values, taken together, no two rows share.
type distinctColumns struct {
	positions []int
	isKey     bool
	seen      map[string]sheetRow
}

type sheetRow struct{ sheet, row int32 }

func newBuilder(job *run, head *header.Header) (*builder, error) {
	table := &builder{summary: &summary{Columns: head.Columns}, keyValue: head.KeyValue, referable: map[int]*strings.Builder{}}
	if key := keyPositions(head.Columns); len(key) > 0 {
		table.distinct = append(table.distinct, &distinctColumns{positions: key, isKey: true, seen: map[string]sheetRow{}})
	}
	for position, column := range head.Columns {
		if column.Unique {
			table.distinct = append(table.distinct, &distinctColumns{positions: []int{position}, seen: map[string]sheetRow{}})
		}
		if position == 0 || column.Key || column.Unique {
			table.referable[position] = &strings.Builder{}
		}
		table.Private = table.Private || column.Groups&schema.Client == 0
	}
	for _, output := range job.options.Outputs {
		writer, err := newJSONWriter(&job.stage, output, head)
		if err != nil {
			return nil, err
		}
		table.writers = append(table.writers, writer)
	}
	return table, nil
}

func keyPositions(columns []schema.Column) (positions []int) {
	for position, column := range columns {
		if column.Key {
			positions = append(positions, position)
		}
	}
	return positions
}

// continuesWith reports whether a sheet has the table's columns. If so, it puts them in the table's order.
func (b *builder) continuesWith(head *header.Header) bool {
	if b.keyValue || head.KeyValue || len(head.Columns) != len(b.Columns) {
		return false
	}
	var ordered []schema.Column
	for _, mine := range b.Columns {
		at := slices.IndexFunc(head.Columns, func(theirs schema.Column) bool {
			return strings.EqualFold(mine.Name, theirs.Name) && reflect.DeepEqual(mine.Type, theirs.Type) &&
				mine.Groups == theirs.Groups && mine.Key == theirs.Key && mine.Unique == theirs.Unique
		})
		if at < 0 {
			return false
		}
		ordered = append(ordered, head.Columns[at])
	}
	head.Columns = ordered
	return true
}

// add takes a row as the JSON of each column, with nil where a cell was wrong.
func (b *builder) add(values [][]byte, groups schema.Groups) {
	b.Rows++
	b.Private = b.Private || groups&schema.Client == 0
	for position, list := range b.referable {
		list.WriteString(cell.Bare(values[position]))
		list.WriteByte('\n')
	}
	for _, writer := range b.writers {
		if writer != nil && writer.groups&groups != 0 {
			writer.writeRow(values)
		}
	}
}

// checkDistinct returns an error for each key or unique value that an earlier row has too.
func (b *builder) checkDistinct(values [][]byte, rowNumber int, at func(position int, row sheetRow) workbook.Place) (faults []error) {
	here := sheetRow{sheet: int32(len(b.Sheets) - 1), row: int32(rowNumber)}
	for _, columns := range b.distinct {
		joined, complete := columns.join(values)
		if !complete {
			continue
		}
		earlier, repeated := columns.seen[joined]
		if !repeated {
			columns.seen[joined] = here
			continue
		}
		first, advice := columns.positions[0], ""
		if columns.isKey && len(columns.positions) == 1 {
			advice = "; if several columns make the key, add #key to the type of each"
		}
		other := at(first, earlier)
		faults = append(faults, at(first, here).Errorf("%s: %s is already used at %s%s",
			b.Columns[first].Name, joined, strings.TrimPrefix(other.String(), other.File+": "), advice))
	}
	return faults
}

func (d *distinctColumns) join(values [][]byte) (joined string, complete bool) {
	var parts []string
	for _, position := range d.positions {
		value := string(values[position])
		if value == "" || value == "null" {
			return "", false
		}
		parts = append(parts, value)
	}
	return strings.Join(parts, ", "), true
}

func (b *builder) finish() (err error) {
	b.Values = map[string]string{}
	for position, list := range b.referable {
		b.Values[strings.ToLower(b.Columns[position].Name)] = list.String()
	}
	b.staged = make([]string, len(b.writers))
	for output, writer := range b.writers {
		if b.Withheld = append(b.Withheld, writer == nil); writer != nil {
			b.staged[output] = writer.file.Name()
			err = errors.Join(err, writer.close())
		}
	}
	return err
}
