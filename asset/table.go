package asset

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"strings"
)

// ReadTable reads a converted table, such as "tanks" from tanks.json, into a struct
// for each row. Fields find their columns as in encoding/json, whatever the case.
// A field with no column is an error, since a silent zero would hide a misspelling.
func ReadTable[Row any](files fs.FS, name string) ([]Row, error) {
	texts, err := readRows(files, name)
	if err != nil || len(texts) == 0 {
		return nil, err
	}
	rows := make([]Row, len(texts))
	for index, text := range texts {
		if err := json.Unmarshal(text, &rows[index]); err != nil {
			return nil, rowError(name, index, err)
		}
	}
	// Every row has the same columns, so the first speaks for all.
	return rows, checkColumns(name, texts[0], reflect.TypeFor[Row]())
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

func readRows(files fs.FS, name string) (rows []json.RawMessage, err error) {
	data, err := fs.ReadFile(files, name+".json")
	if errors.Is(err, fs.ErrNotExist) {
		present, _ := fs.Glob(files, "*.json")
		return nil, fmt.Errorf("there is no table %s; a workbook's only table is named after its file, and the content has %s", name, present)
	}
	if err == nil {
		err = json.Unmarshal(data, &rows)
	}
	if err != nil {
		return nil, fmt.Errorf("the table %s: %w", name, err)
	}
	return rows, nil
}

func rowError(name string, index int, err error) error {
	if misfit, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf("%s: the %s does not fit Go's %s", misfit.Field, misfit.Value, misfit.Type)
	}
	return fmt.Errorf("the table %s, row %d of its values: %w", name, index+1, err)
}

func checkColumns(name string, text []byte, row reflect.Type) error {
	var columns columnNames
	if err := json.Unmarshal(text, &columns); err != nil || row.Kind() != reflect.Struct {
		return err
	}
	for _, field := range reflect.VisibleFields(row) {
		tagged, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		column := cmp.Or(tagged, field.Name)
		if field.IsExported() && !field.Anonymous && column != "-" && !columns.has(column) {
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
