package asset

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"reflect"
	"strings"
)

// ReadTable reads a converted table, such as "tanks" from tanks.json, into a struct
// for each row. Fields find their columns as in encoding/json, whatever the case.
// A field with no column is an error, since a silent zero would hide a misspelling.
func ReadTable[Row any](files fs.FS, name string) (rows []Row, err error) {
	err = readTable(files, name, &rows, reflect.TypeFor[Row]())
	return rows, err
}

// LoadRow returns a sim.Game's Load for a game whose content is one key/value
// sheet, or another table of one row. The rules get it with sim.Content[Row].
func LoadRow[Row any](name string) func(fs.FS) (any, error) {
	return func(files fs.FS) (any, error) {
		rows, err := ReadTable[Row](files, name)
		if err != nil {
			return nil, err
		}
		if len(rows) != 1 {
			return nil, fmt.Errorf("the table %s has %d rows; it needs one", name, len(rows))
		}
		return &rows[0], nil
	}
}

func readTable(files fs.FS, name string, rows any, row reflect.Type) error {
	data, err := fs.ReadFile(files, name+".json")
	if err != nil {
		return err
	}
	// Every row has the same columns, so the first speaks for all.
	var first [1]columnNames
	if err := cmp.Or(json.Unmarshal(data, rows), json.Unmarshal(data, &first)); err != nil {
		return fmt.Errorf("the table %s: %w", name, err)
	}
	if first[0] == nil || row.Kind() != reflect.Struct {
		return nil
	}
	for _, field := range reflect.VisibleFields(row) {
		tagged, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		column := cmp.Or(tagged, field.Name)
		if field.IsExported() && !field.Anonymous && column != "-" && !first[0].has(column) {
			return fmt.Errorf("the table %s has no column or key %q for %s.%s; add it, and convert the workbook again with `tickwell content`",
				name, column, row.Name(), field.Name)
		}
	}
	return nil
}

type columnNames map[string]json.RawMessage

func (c columnNames) has(wanted string) bool {
	for name := range c { //tickwell:allow: the order cannot change the answer.
		if strings.EqualFold(name, wanted) {
			return true
		}
	}
	return false
}
