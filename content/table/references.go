package table

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tickwell/tickwell/content/internal/workbook"
)

// references are the values in one column of one sheet that must exist in another table.
// They are flat slices because the cache loads every one of them on each run.
type references struct {
	Sheet, Column, Target string
	Values                []byte // one to a line
	Columns, Rows         []int32
}

func (r *references) add(value string, place workbook.Place) {
	r.Values = append(append(r.Values, value...), '\n')
	r.Columns = append(r.Columns, int32(place.Column))
	r.Rows = append(r.Rows, int32(place.Row))
}

// catalogue finds tables by name.
type catalogue struct {
	byName, bySheet map[string]*summary
	valueSets       map[string]map[string]bool // by target, as written
	// incomplete says that some file was not read to its end, so a missing table or row proves nothing.
	incomplete bool
}

// checkAcrossTables returns the clashes between names, and the references to rows that do not exist.
func checkAcrossTables(sources []*source) (faults []error) {
	tables := catalogue{byName: map[string]*summary{}, bySheet: map[string]*summary{}, valueSets: map[string]map[string]bool{}}
	owners := map[string]string{}
	for _, file := range sources {
		tables.incomplete = tables.incomplete || len(file.Tables) == 0 || file.gaveUp()
		for _, table := range file.Tables {
			// Names that differ only in case are one file on Windows and macOS.
			name := strings.ToLower(table.Name)
			if owner, taken := owners[name]; taken {
				faults = append(faults, fmt.Errorf("%s: the table %s is also in %s; rename one", file.Path, table.Name, owner))
			}
			owners[name], tables.byName[name] = file.Path, table
			tables.addSheets(table)
		}
	}
	for _, file := range sources {
		found := &source{Path: file.Path}
		for _, table := range file.Tables {
			for _, column := range table.References {
				tables.check(column, found)
			}
		}
		faults = append(faults, found.faults...)
	}
	return faults
}

// addSheets lets a table go by the names of its sheets, except those that another table shares.
func (c *catalogue) addSheets(table *summary) {
	for _, name := range table.Sheets {
		name = strings.ToLower(name)
		if _, taken := c.bySheet[name]; taken {
			c.bySheet[name] = nil
		} else {
			c.bySheet[name] = table
		}
	}
}

func (c *catalogue) check(column *references, file *source) {
	place := func(position int) workbook.Place {
		return workbook.Place{File: file.Path, Sheet: column.Sheet}.At(int(column.Columns[position]), int(column.Rows[position]))
	}
	known, err := c.values(column.Target)
	if err != nil {
		if !c.incomplete {
			file.fail(place(0).Errorf("%s: %w", column.Column, err))
		}
		return
	}
	position := 0
	for line := range strings.Lines(string(column.Values)) {
		if !known[line] {
			file.fail(place(position).Errorf("%s: %q is not in %s", column.Column, strings.TrimSuffix(line, "\n"), column.Target))
		}
		position++
	}
}

// values returns the lines that a target, "Table" or "column@Table", allows.
func (c *catalogue) values(target string) (map[string]bool, error) {
	if known, ok := c.valueSets[target]; ok {
		return known, nil
	}
	column, name, hasColumn := strings.Cut(target, "@")
	if !hasColumn {
		name = target
	}
	table := c.find(name)
	if table == nil || len(table.Columns) == 0 {
		return nil, fmt.Errorf("it refers to the table %s, which is not among the inputs", name)
	}
	if !hasColumn {
		key := keyPositions(table.Columns)
		if len(key) > 1 {
			return nil, fmt.Errorf("%s has a key of several columns; name one, as in #ref=%s@%s", name, table.Columns[key[0]].Name, name)
		}
		column = table.Columns[append(key, 0)[0]].Name
	}
	lines, ok := table.Values[strings.ToLower(column)]
	if !ok {
		return nil, fmt.Errorf("%s has no column %s that is marked #key or #unique", name, column)
	}
	known := make(map[string]bool, table.Rows)
	for line := range strings.Lines(lines) {
		known[line] = true
	}
	c.valueSets[target] = known
	return known, nil
}

// find also knows Luban's names, in which "demo.TbItem" is the table of the file "#demo.item" or "item".
func (c *catalogue) find(name string) *summary {
	name = strings.ToLower(name)
	split := strings.LastIndexByte(name, '.') + 1
	module, short := name[:split], strings.TrimPrefix(name[split:], "tb")
	for _, tables := range []map[string]*summary{c.byName, c.bySheet} {
		spellings := []string{name, module + short, name[split:], short}
		if at := slices.IndexFunc(spellings, func(spelling string) bool { return tables[spelling] != nil }); at >= 0 {
			return tables[spellings[at]]
		}
	}
	return nil
}
