package tilemap

import (
	"fmt"
	"image"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/width"
)

const (
	symbolHeading = "symbol"
	tileHeading   = "tile"
	objectHeading = "object"
	colourHeading = "colour"

	// maxHeadings limits a legend's columns, and so an object's properties.
	maxHeadings = 64
)

// legendHeadings finds, in CSV, the separator that follows one of the legend's own headings.
var legendHeadings = regexp.MustCompile(`(?ims)legend.*?(?:^|[,;\t])[" ]*(?:symbol|tile|object)[" ]*([,;\t])`)

var (
	ownHeadings    = []string{symbolHeading, tileHeading, objectHeading, colourHeading}
	remarkHeadings = []string{"note", "notes", "comment", "comments", "description"}
	// reservedHeadings are the keys that every object has in the JSON.
	reservedHeadings = []string{"kind", "x", "y"}
)

// headings says which column of a legend holds what.
type headings struct {
	row int
	// columns has the legend's own headings, and the names of properties.
	columns    map[string]int
	properties []string
}

// loosely makes text equal that differs only in case, or in the width that a Chinese or Japanese keyboard gives it.
func loosely(text string) string {
	return strings.ToLower(width.Fold.String(text))
}

// readHeadings reads the row that holds "symbol". Rows above it are remarks.
func readHeadings(source *block, found *problems) (headings, bool) {
	isSymbol := func(point image.Point) bool { return loosely(source.sheet.At(point).Text) == symbolHeading }
	index := slices.IndexFunc(source.used, isSymbol)
	if index < 0 {
		found.add(source.place(), "the legend needs a row of headings under it: symbol, then tile or object or both")
		return headings{}, false
	}
	result := headings{row: source.used[index].Y, columns: map[string]int{}}
	for _, point := range source.used {
		if cell := source.sheet.At(point); point.Y == result.row && cell.Text != "" && !cell.Merged {
			result.add(cell.Text, point.X, func(message string) {
				found.add(source.sheet.PlaceOf(point), "the heading %q %s", cell.Text, message)
			})
		}
	}
	if result.columns[tileHeading] == 0 && result.columns[objectHeading] == 0 {
		found.add(source.sheet.PlaceOf(source.used[index]), "the legend needs a column headed tile or object")
		return headings{}, false
	}
	return result, true
}

func (h *headings) add(text string, column int, complain func(message string)) {
	name := loosely(text)
	if name == "color" {
		name = colourHeading
	}
	isOwn := slices.Contains(ownHeadings, name)
	if !isOwn && !slices.Contains(reservedHeadings, name) {
		if strings.HasPrefix(name, "#") || slices.Contains(remarkHeadings, name) {
			return
		}
		name = propertyName(text)
	}
	switch {
	case slices.Contains(reservedHeadings, name):
		complain("is taken: an object's kind is under the heading object, and its cell is where it is drawn")
	case h.columns[name] != 0:
		complain("is there twice")
	case len(h.columns) == maxHeadings:
		complain(fmt.Sprintf("is over the limit of %d columns", maxHeadings))
	default:
		h.columns[name] = column
		if !isOwn {
			h.properties = append(h.properties, name)
		}
	}
}

// propertyName undoes the capitals of a heading, as in "Team" and "TEAM", and keeps those of "respawnSeconds".
func propertyName(heading string) string {
	if heading == strings.ToUpper(heading) {
		return strings.ToLower(heading)
	}
	letters := []rune(heading)
	return strings.ToLower(string(letters[0])) + string(letters[1:])
}
