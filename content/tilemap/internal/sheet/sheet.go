// Package sheet reads the text and the fill colour of every cell in a workbook or a CSV file.
package sheet

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/tickwell/tickwell/content/internal/workbook"
)

// maxCells limits a file's used cells, which are all held in memory. It allows
// four layers of the largest map, and their legend.
const maxCells = 1_100_000

// textPerCell is how many bytes of text count as one more cell, since a small workbook can repeat a long one.
const textPerCell = 64

// Cell is what a person sees in one cell.
type Cell struct {
	// Text has no space around it.
	Text string
	// Fill reads like "#FF8800". It is empty for white, which looks like no fill.
	Fill string
	// Merged marks the cells of a merged range but its first. They repeat the first's text and fill.
	Merged bool
}

// Sheet holds cells by column (X) and row (Y), which count from 1.
type Sheet struct {
	Place workbook.Place
	// Uncalculated lists the formulas with no stored result, which read as empty cells.
	Uncalculated []image.Point

	cells map[image.Point]Cell
	// A workbook leaves out cells that only take the fill of their whole row or column.
	rowFills, columnFills map[int]string
	budget                *budget
}

// budget counts the cells of all of a file's sheets.
type budget struct{ spent int }

func (b *budget) spend(cells int) error {
	if b.spent += cells; b.spent > maxCells {
		return fmt.Errorf("the file uses over the limit of %d cells; clear what is not part of the map", maxCells)
	}
	return nil
}

func newSheet(place workbook.Place, shared *budget) *Sheet {
	return &Sheet{
		Place:       place,
		cells:       map[image.Point]Cell{},
		rowFills:    map[int]string{},
		columnFills: map[int]string{},
		budget:      shared,
	}
}

// At returns any cell, used or not.
func (s *Sheet) At(point image.Point) Cell {
	if cell, stored := s.cells[point]; stored {
		return cell
	}
	return Cell{Fill: s.inheritedFill(point)}
}

func (s *Sheet) inheritedFill(point image.Point) string {
	if fill, painted := s.rowFills[point.Y]; painted {
		return fill
	}
	return s.columnFills[point.X]
}

// IsUsed reports whether a cell has text, or a fill that is not just its row's or column's.
func (s *Sheet) IsUsed(point image.Point) bool {
	cell := s.At(point)
	return cell.Text != "" || (cell.Fill != "" && cell.Fill != s.inheritedFill(point))
}

// Used lists the used cells in reading order.
func (s *Sheet) Used() []image.Point {
	var used []image.Point
	for point := range s.cells {
		if s.IsUsed(point) {
			used = append(used, point)
		}
	}
	slices.SortFunc(used, func(first, second image.Point) int {
		return cmp.Or(cmp.Compare(first.Y, second.Y), cmp.Compare(first.X, second.X))
	})
	return used
}

// PlaceOf names a cell for an error.
func (s *Sheet) PlaceOf(point image.Point) workbook.Place {
	return s.Place.At(point.X, point.Y)
}

// setRow gives text to the cells of a row that have none yet.
func (s *Sheet) setRow(row int, texts []string) error {
	// Empty cells before the last are not stored, but reading them took time.
	fresh := len(texts)
	for index, text := range texts {
		point := image.Pt(index+1, row)
		cell, stored := s.cells[point]
		if fresh += len(text) / textPerCell; stored {
			fresh--
		}
		if text = strings.TrimFunc(text, isInvisible); text != "" && cell.Text == "" {
			cell.Text = norm.NFC.String(text)
			s.cells[point] = cell
		}
	}
	return s.budget.spend(fresh)
}

// isInvisible includes the zero-width characters that pasted text brings along.
func isInvisible(character rune) bool {
	return unicode.IsSpace(character) || unicode.Is(unicode.Cf, character)
}
