package rules

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"

	"github.com/tickwell/tickwell/sim"
	"github.com/tickwell/tickwell/sim/fixed"
)

// maxSeconds is an hour. A longer time is likely to be in the wrong unit.
const maxSeconds = 3600

// readTable reads a file that is an array of rows.
func readTable[T any](files fs.FS, name string, maxRows int, read func(*tableRow) T) ([]T, error) {
	var rows []cells
	if err := readJSON(files, name, &rows); err != nil {
		return nil, err
	}
	if len(rows) == 0 {
		return nil, fmt.Errorf("%s: the table is empty", name)
	}
	if len(rows) > maxRows {
		return nil, fmt.Errorf("%s: row %d: too many rows; the limit is %d", name, maxRows+1, maxRows)
	}
	values := make([]T, len(rows))
	for i := range rows {
		row := tableRow{cells: rows[i]}
		if values[i] = read(&row); row.err != nil {
			return nil, fmt.Errorf("%s: row %d: %w", name, i+1, row.err)
		}
	}
	return values, nil
}

func readJSON(files fs.FS, name string, into any) error {
	data, err := fs.ReadFile(files, name)
	if err != nil {
		return err
	}
	lineAt := func(offset int64) int { return 1 + bytes.Count(data[:offset], []byte("\n")) }
	err = json.Unmarshal(data, into)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("%s: line %d: %w", name, lineAt(syntax.Offset), err)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s: line %d: a JSON %s does not belong here", name, lineAt(mismatch.Offset), mismatch.Value)
	}
	return err
}

// cells is a row's values by the names of their columns.
type cells map[string]json.RawMessage

// tableRow reads cells and keeps the first error, so that its user can read a
// whole row and check once.
type tableRow struct {
	cells cells
	err   error
}

func (r *tableRow) fail(column string, err error) {
	if r.err == nil {
		r.err = fmt.Errorf("%s: %w", column, err)
	}
}

func (r *tableRow) cell(column string) []byte {
	cell, found := r.cells[column]
	if !found || string(cell) == "null" {
		r.fail(column, errors.New("the value is missing"))
	}
	return cell
}

func (r *tableRow) text(column string) (text string) {
	if cell := r.cell(column); json.Unmarshal(cell, &text) != nil {
		r.fail(column, fmt.Errorf("%s is not text", cell))
	}
	return text
}

func (r *tableRow) number(column string, low, high int16) (number fixed.Num) {
	if err := number.UnmarshalJSON(r.cell(column)); err != nil {
		r.fail(column, err)
	}
	if number < fixed.FromInt(low) || number > fixed.FromInt(high) {
		r.fail(column, fmt.Errorf("%v is not from %d to %d", number, low, high))
	}
	return number
}

func (r *tableRow) whole(column string, low, high int16) int16 {
	number := r.number(column, low, high)
	if number.Floor() != number.Ceil() {
		r.fail(column, fmt.Errorf("%v is not a whole number", number))
	}
	return int16(number.Floor())
}

// ticks reads seconds, and returns the nearest number of ticks.
func (r *tableRow) ticks(column string, fewest sim.Tick) sim.Tick {
	seconds := r.number(column, 0, maxSeconds)
	ticks := sim.Tick((seconds * TickRate).Round())
	if ticks < fewest {
		r.fail(column, fmt.Errorf("%v seconds is too short; a tick is 1/%d", seconds, TickRate))
	}
	return ticks
}
