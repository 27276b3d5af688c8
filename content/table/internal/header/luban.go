package header

import (
	"slices"
	"strings"

	"github.com/tickwell/tickwell/content/table/internal/sheet"
)

// findLuban reads the rows that ##var, ##type, ##group and ## mark.
func findLuban(source *sheet.Sheet) (*layout, error) {
	first, marker := findMarker(source.Peek(SearchRows))
	if marker == noMarker {
		return nil, nil
	}
	source.Skip(first)
	if slices.Contains(tags(source.Peek(1)[0].Cell(marker)), "column") {
		source.Transpose()
		if _, marker = findMarker(source.Peek(SearchRows)); marker == noMarker {
			return nil, source.Err()
		}
	}
	found := &layout{marker: marker}
	start := source.At(marker, source.Peek(1)[0].Number)
	for ahead := source.Peek(1); len(ahead) > 0 && strings.HasPrefix(ahead[0].Cell(marker), "##"); ahead = source.Peek(1) {
		if err := found.addMarked(source, ahead[0]); err != nil {
			return nil, err
		}
		source.Skip(1)
	}
	if found.names.Cells == nil && len(found.comments) > 0 {
		found.names, found.comments = found.comments[0], found.comments[1:] // Older sheets mark names with a bare ##.
	}
	if found.names.Cells == nil || found.types.Cells == nil {
		return nil, start.Errorf("the header needs a ##var row and a ##type row; " +
			"Luban schemas kept outside the sheet (__tables__, __beans__, __enums__, XML) are not supported")
	}
	return found, nil
}

// findMarker returns the position of a Luban header's first row, and the column of its markers.
func findMarker(rows []sheet.Row) (first, marker int) {
	for position, row := range rows {
		marker := slices.IndexFunc(row.Cells, func(text string) bool {
			return slices.ContainsFunc(tags(text), func(tag string) bool { return isOneOf(tag, "var", "type", "column") })
		})
		if marker < 0 {
			continue
		}
		for position > 0 && strings.HasPrefix(rows[position-1].Cell(marker), "##") {
			position--
		}
		return position, marker
	}
	return 0, noMarker
}

// tags returns the words of a marker such as "##var#column".
func tags(text string) []string {
	words, isMarker := strings.CutPrefix(text, "##")
	if !isMarker {
		return nil
	}
	return strings.Split(strings.ToLower(strings.TrimSpace(words)), "#")
}

func (l *layout) addMarked(source *sheet.Sheet, row sheet.Row) error {
	words := tags(row.Cell(l.marker))
	isNames := slices.Contains(words, "var") || slices.Contains(words, "+")
	switch {
	case len(row.Cells) == 1 && l.marker == 0:
		// Luban's templates keep spare marker rows with nothing in them.
	case isNames && l.names.Cells != nil:
		return source.At(l.marker, row.Number).Errorf("a second row of names (the fields of a Luban bean, or map keys " +
			"as columns) is not supported; name the columns like reward.id and reward.count")
	case isNames:
		l.names = row
	case slices.Contains(words, "type"):
		l.types = row
	case slices.Contains(words, "group"):
		l.groups = append(l.groups, row)
	default:
		l.comments = append(l.comments, row)
	}
	return nil
}
