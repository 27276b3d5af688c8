package tilemap

import (
	"encoding/hex"
	"encoding/json"
	"image"
	"image/color"
	"regexp"
	"strings"

	"github.com/tickwell/tickwell/content/internal/workbook"
	"github.com/tickwell/tickwell/content/tilemap/internal/sheet"
)

// maxEntries limits the legend's rows.
const maxEntries = 1000

// entry is a row of the legend: a way to draw a tile, an object, or both.
type entry struct {
	place        workbook.Place
	symbol, fill string
	tile, object string
	properties   map[string]json.RawMessage
	// colour is for the preview. It is zero if the legend gives none.
	colour color.RGBA
}

// legend finds the entry that a cell was drawn with.
type legend struct {
	entries  []*entry
	bySymbol map[string]*entry
	// These two may lead to several entries, and then decide nothing.
	byLooseSymbol, byFill map[string][]*entry
	// blank has neither symbol nor fill. Its tile is in the ground's empty cells.
	blank *entry
}

func readLegend(blocks []*block, found *problems) *legend {
	key := &legend{bySymbol: map[string]*entry{}, byLooseSymbol: map[string][]*entry{}, byFill: map[string][]*entry{}}
	for _, source := range ofKind(blocks, legendBlock) {
		header, usable := readHeadings(source, found)
		lastRow := header.row
		for _, point := range source.used {
			if !usable || point.Y <= lastRow {
				continue
			}
			lastRow = point.Y
			next := readEntry(legendRow{source.sheet, header, point.Y}, found)
			if next == nil {
				continue
			}
			if len(key.entries) == maxEntries {
				found.add(next.place, "the legend is over the limit of %d rows", maxEntries)
				return key
			}
			key.add(next, found)
		}
	}
	return key
}

type legendRow struct {
	sheet  *sheet.Sheet
	header headings
	number int
}

// cell is empty for a heading that the legend does not have.
func (r legendRow) cell(heading string) sheet.Cell {
	column, present := r.header.columns[heading]
	if !present {
		return sheet.Cell{}
	}
	return r.sheet.At(image.Pt(column, r.number))
}

func (r legendRow) place(heading string) workbook.Place {
	return r.sheet.Place.At(r.header.columns[heading], r.number)
}

// readEntry returns nil for a row that defines nothing.
func readEntry(row legendRow, found *problems) *entry {
	result := &entry{
		place:      row.place(symbolHeading),
		symbol:     row.cell(symbolHeading).Text,
		fill:       row.cell(symbolHeading).Fill,
		tile:       row.cell(tileHeading).Text,
		object:     row.cell(objectHeading).Text,
		properties: map[string]json.RawMessage{},
	}
	for _, name := range row.header.properties {
		text := row.cell(name).Text
		if text != "" && result.object == "" {
			found.add(row.place(name), "%s: only an object has properties; name one, or put # before the heading of a column of remarks", name)
		} else if text != "" {
			result.properties[name] = propertyValue(text)
		}
	}
	if result.tile == "" && result.object == "" {
		if result.symbol != "" {
			found.add(result.place, "%q stands for nothing; give it a tile or an object", result.symbol)
		}
		return nil
	}
	// A heading of "colour" invites painting the cell under it, as well as typing in it.
	swatch := row.cell(colourHeading)
	if result.fill == "" {
		result.fill = swatch.Fill
	}
	result.colour, _ = parseColour(result.fill)
	if swatch.Text != "" {
		var valid bool
		if result.colour, valid = parseColour(swatch.Text); !valid {
			found.add(row.place(colourHeading), "colour: %q is not six hex digits, like #3366CC", swatch.Text)
		}
	}
	return result
}

func parseColour(text string) (color.RGBA, bool) {
	const channels, opaque = 3, 0xFF
	values, err := hex.DecodeString(strings.TrimPrefix(text, "#"))
	if err != nil || len(values) != channels {
		return color.RGBA{}, false
	}
	return color.RGBA{R: values[0], G: values[1], B: values[2], A: opaque}, true
}

// plainNumber leaves out what a number would not keep: leading zeros, and more digits than JavaScript holds.
var plainNumber = regexp.MustCompile(`^-?(0|[1-9]\d{0,14})(\.\d{1,15})?$`)

func propertyValue(text string) json.RawMessage {
	loose := loosely(text)
	switch {
	case loose == "true" || loose == "false":
		return json.RawMessage(loose)
	case plainNumber.MatchString(loose) && strings.Contains(loose, "."):
		// A cell that shows 2.0 holds 2, but CSV saves what it shows.
		return json.RawMessage(strings.TrimSuffix(strings.TrimRight(loose, "0"), "."))
	case plainNumber.MatchString(loose):
		return json.RawMessage(loose)
	}
	// A string always encodes.
	quoted, _ := json.Marshal(text)
	return quoted
}

func (l *legend) add(next *entry, found *problems) {
	switch {
	case next.symbol != "":
		if earlier := l.bySymbol[next.symbol]; earlier != nil {
			found.add(next.place, "%q is already in the legend, at %s", next.symbol, earlier.place.Cell())
		}
		l.bySymbol[next.symbol] = next
		l.byLooseSymbol[loosely(next.symbol)] = append(l.byLooseSymbol[loosely(next.symbol)], next)
	case next.fill != "":
	case next.object != "":
		found.add(next.place, "%s needs a symbol or a fill colour to draw it with", next.object)
	case l.blank != nil:
		found.add(next.place, "%s needs a symbol or a fill colour, since empty cells are already %s", next.tile, l.blank.tile)
	default:
		l.blank = next
	}
	if next.fill != "" {
		l.byFill[next.fill] = append(l.byFill[next.fill], next)
	}
	l.entries = append(l.entries, next)
}
