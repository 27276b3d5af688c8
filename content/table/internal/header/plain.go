package header

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tickwell/tickwell/content/table/internal/sheet"
)

// reach is how far apart the name and type rows can be: a comment row and two group rows may lie between.
const reach = 4

var (
	identifier = regexp.MustCompile(`^[A-Za-z_][\w.]*([#&].*)?$`)
	// codeStyle matches what programmers write and authors of comments do not.
	codeStyle = regexp.MustCompile(`^[a-z]|[a-z][A-Z]|_`)
)

// findPlain reads unmarked rows of names, types and comments, in any order.
func findPlain(source *sheet.Sheet) (*layout, error) {
	rows := slices.Clone(source.Peek(SearchRows + reach))
	types := findTypeRow(rows[:min(len(rows), SearchRows)])
	if types < 0 {
		return nil, nil
	}
	found := &layout{types: rows[types], marker: noMarker}
	names, rival := found.findNameRow(rows, types)
	if names < 0 {
		return nil, source.At(0, found.types.Number).Errorf("this row has types, but no row beside it has names")
	}
	found.names = rows[names]
	if rival >= 0 {
		found.warn(source, found.names, "this row was taken for the names, and row %d for comments; "+
			"if that is wrong, mark the rows with ##var and ##type", rows[rival].Number)
	}
	first, last := min(names, types), max(names, types)
	found.addRowsAbove(rows[:first])
	for _, row := range rows[first+1 : last] {
		found.addRow(row)
	}
	source.Skip(last + 1)
	found.addRowsBelow(source)
	return found, nil
}

// findTypeRow returns the position of the row of types, or -1. Names such as "text" and "date" are also types,
// so the first row that qualifies must beat those just below it.
func findTypeRow(rows []sheet.Row) int {
	first := slices.IndexFunc(rows, func(row sheet.Row) bool { return typePoints(row) > 0 })
	if first < 0 {
		return -1
	}
	best := first
	for position := first + 1; position < min(len(rows), first+reach); position++ {
		if typePoints(rows[position]) > typePoints(rows[best]) {
			best = position
		}
	}
	return best
}

// typePoints is 0 unless half of the row is types. Types that are also everyday words count for less.
func typePoints(row sheet.Row) int {
	types, filled := tally(row, isType)
	everyday, _ := tally(row, func(text string) bool {
		return isOneOf(text, "text", "date", "number", "any", "long", "short", "fixed", "double", "[]", "{}")
	})
	if 2*types < filled || types == everyday && (types < filled || types < 2) {
		return 0
	}
	return 2*types - everyday
}

// nameScore orders candidate rows: the first number decides, and the next breaks a tie.
type nameScore [3]int

// The parts of a nameScore.
const (
	likeness = iota // filled cells, with identifiers counted twice
	style           // cells in a programmer's style
	width           // filled cells
)

// findNameRow returns the row that looks most like names, and one that could as well have been, or -1.
func (l *layout) findNameRow(rows []sheet.Row, types int) (best, rival int) {
	best, rival = -1, -1
	var bestScore nameScore
	consider := func(position int) {
		score := l.scoreNames(rows[position])
		loser, tied := position, best >= 0 && score[likeness] == bestScore[likeness]
		if slices.Compare(score[:], bestScore[:]) > 0 {
			loser, best, bestScore, rival = best, position, score, -1
		}
		if tied && !slices.EqualFunc(rows[best].Cells, rows[loser].Cells, strings.EqualFold) {
			rival = loser
		}
	}
	for position := types - 1; position >= max(0, types-reach); position-- {
		if !isGroupRow(rows[position]) {
			consider(position)
		}
	}
	for position := types + 1; position < min(len(rows), types+reach); position++ {
		if isGroupRow(rows[position]) {
			continue
		}
		misfits, fits := l.countFits(rows[position])
		if fits > 0 || best >= 0 && l.covers(rows[best]) && !l.canDisplace(rows[position], misfits, rows[best]) {
			break
		}
		consider(position)
	}
	return best, rival
}

// canDisplace reports whether a row below the types, which may be data with a mistake in it, can take the place
// of names that are already found.
func (l *layout) canDisplace(row sheet.Row, misfits int, names sheet.Row) bool {
	if first := l.firstIndex(); misfits > 1 || strings.EqualFold(row.Cell(first), names.Cell(first)) {
		return true
	}
	return misfits == 1 && l.scoreNames(row)[likeness] > l.scoreNames(names)[likeness]
}

func (l *layout) scoreNames(row sheet.Row) nameScore {
	var score nameScore
	for index, text := range row.Cells {
		if text == "" || l.types.Cell(index) == "" {
			continue
		}
		score[width]++
		score[likeness]++
		if identifier.MatchString(text) || IsLeftOut(text) {
			score[likeness]++
		}
		if codeStyle.MatchString(text) && !strings.Contains(text, " ") {
			score[style]++
		}
	}
	return score
}

// covers reports whether a row has text over at least half of the types, and more than a title would.
func (l *layout) covers(row sheet.Row) bool {
	shared, typed := 0, 0
	for index, typeText := range l.types.Cells {
		if typeText != "" {
			typed++
			if row.Cell(index) != "" {
				shared++
			}
		}
	}
	return shared == typed || shared > 1 && 2*shared >= typed
}
