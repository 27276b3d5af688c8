package table

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/tickwell/tickwell/content/internal/workbook"
	"github.com/tickwell/tickwell/content/table/internal/header"
	"github.com/tickwell/tickwell/content/table/internal/schema"
	"github.com/tickwell/tickwell/content/table/internal/sheet"
)

// maxFaults ends the reading of a file in which a whole column is wrong.
const maxFaults = 1000

// source is what one input file gave. The cache keeps its exported fields.
type source struct {
	Path     string
	Hash     xxh3.Uint128
	Tables   []*summary
	Warnings []string

	faults    []error
	unchanged bool
}

// summary is all that other tables and the loaders need to know about a table.
type summary struct {
	Name    string
	Sheets  []string
	Columns []schema.Column
	Rows    int
	Private bool
	// Values holds the values of each column that others may refer to, by lower-case name, one to a line.
	Values     map[string]string
	References []*references
	// Withheld says of each output that the table has no column for it.
	Withheld []bool
	// Written says how each output's file looked when it was written.
	Written []stamp

	staged []string // for each output, the file to publish
}

func (s *source) fail(err error) {
	if err == nil || s.gaveUp() {
		return
	}
	if len(s.faults) == maxFaults {
		err = workbook.Place{File: s.Path}.Errorf("stopped after %d errors", maxFaults)
	}
	s.faults = append(s.faults, err)
}

func (s *source) gaveUp() bool { return len(s.faults) > maxFaults }

func (s *source) warn(warning error) { s.Warnings = append(s.Warnings, warning.Error()) }

// sourceReader converts one file's sheets.
type sourceReader struct {
	*run
	source   *source
	builders []*builder
	// jsonBytes counts the values converted so far.
	jsonBytes int
}

// readSource converts a file into staged outputs, unless the cache has it.
func (r *run) readSource(ctx context.Context, path string) *source {
	found := &source{Path: path}
	if ctx.Err() != nil {
		return found
	}
	data, err := workbook.ReadFile(path)
	if err != nil {
		found.fail(err)
		return found
	}
	found.Hash = xxh3.Hash128(data)
	if cached := r.cache.lookUp(found); cached != nil {
		return cached
	}
	reader := &sourceReader{run: r, source: found}
	found.fail(reader.readSheets(ctx, data))
	reader.finish()
	return found
}

func (r *sourceReader) readSheets(ctx context.Context, data []byte) error {
	path := r.source.Path
	switch formatOf(path) {
	case xlsxFormat:
		return sheet.EachInWorkbook(path, data, func(rows *sheet.Sheet) { r.readSheet(ctx, rows) })
	case csvFormat:
		rows, err := sheet.FromCSV(path, data, header.Score)
		if err == nil {
			r.readSheet(ctx, rows)
		}
		return err
	}
	return workbook.Place{File: path}.Errorf("only .xlsx and .csv files can be read; save it as one of those")
}

func (r *sourceReader) readSheet(ctx context.Context, rows *sheet.Sheet) {
	defer func() { r.source.fail(rows.Err()) }()
	head, faults := header.Read(rows)
	for _, fault := range faults {
		r.source.fail(fault)
	}
	if head == nil {
		if len(faults) == 0 && len(rows.Peek(1)) > 0 && !rows.IsCSV() {
			r.source.warn(rows.Place.Errorf("left out, since it has no row of types; start its name with # to say so"))
		}
		return
	}
	for _, warning := range head.Warnings {
		r.source.warn(warning)
	}
	_, fileGroups := describeFile(r.source.Path)
	for position := range head.Columns {
		head.Columns[position].Groups &= fileGroups
	}
	table, err := r.builderFor(head, rows.Place.Sheet)
	if err != nil {
		r.source.fail(err)
		return
	}
	newRowReader(r, table, head, rows).readAll(ctx)
}

// builderFor joins a sheet to an earlier one with the same columns, or starts a table.
func (r *sourceReader) builderFor(head *header.Header, sheetName string) (*builder, error) {
	at := slices.IndexFunc(r.builders, func(table *builder) bool { return table.continuesWith(head) })
	if at < 0 {
		table, err := newBuilder(r.run, head)
		if err != nil {
			return nil, err
		}
		at, r.builders = len(r.builders), append(r.builders, table)
	}
	r.builders[at].Sheets = append(r.builders[at].Sheets, sheetName)
	return r.builders[at], nil
}

// finish names the tables: a file's only table after the file, and several after their first sheets.
func (r *sourceReader) finish() {
	file := workbook.Place{File: r.source.Path}
	for _, table := range r.builders {
		table.Name = strings.TrimSpace(table.Sheets[0])
		if len(r.builders) == 1 {
			table.Name, _ = describeFile(r.source.Path)
		}
		if !filepath.IsLocal(table.Name+".json") || table.Name == "" || strings.ContainsAny(table.Name, `/\`) {
			r.source.fail(file.Errorf("the table's name %q cannot be the name of a file", table.Name))
		}
		r.source.fail(table.finish())
		r.source.Tables = append(r.source.Tables, table.summary)
	}
	if len(r.builders) == 0 && len(r.source.faults) == 0 {
		r.source.fail(file.Errorf("there is no table: one needs a row of names and a row of types (int, string, ...), "+
			"or headings like speed#float, within its first %d rows", header.SearchRows))
	}
}
