package sheet

import "slices"

// area is a block of merged cells. Its bounds count from 1 and are inclusive.
type area struct {
	left, top, right, bottom int
	text                     string
}

// merges tracks a sheet's merged cells as its rows go by. A nil *merges has none.
type merges struct {
	byTop map[int][]area
	open  []area // those that have begun and reach below the last row read
}

func (m *merges) startingAt(column, row int) area {
	if m != nil {
		for _, merged := range m.byTop[row] {
			if merged.left == column {
				return merged
			}
		}
	}
	return area{}
}

// fillDown gives a row the values that are merged into it from above: a file stores them only in the top cell.
func (m *merges) fillDown(row Row) Row {
	if m == nil {
		return row
	}
	m.open = slices.DeleteFunc(m.open, func(merged area) bool { return merged.bottom < row.Number })
	for _, merged := range m.open {
		row.set(merged.left-1, merged.text)
	}
	for _, merged := range m.byTop[row.Number] {
		if merged.text = row.Cell(merged.left - 1); merged.text != "" && len(m.open) < MaxColumns {
			m.open = append(m.open, merged)
		}
	}
	return row
}

func (r *Row) set(index int, text string) {
	for len(r.Cells) <= index {
		r.Cells = append(r.Cells, "")
	}
	r.Cells[index] = text
}
