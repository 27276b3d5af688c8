package tilemap

import (
	"fmt"
	"image"
	"math"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/width"

	"github.com/tickwell/tickwell/content/internal/workbook"
	"github.com/tickwell/tickwell/content/tilemap/internal/sheet"
)

const (
	legendBlock = "legend"
	layerBlock  = "layer"
	notesBlock  = "notes"

	// maxBlocks limits the markers in a file, and so its layers.
	maxBlocks = 32
)

var marker = regexp.MustCompile(`(?i)^[\[【]\s*(legend|layer|notes)(?:[\s:]+(.*?))?\s*[\]】]$`)

// block is a marker and the cells that it heads.
type block struct {
	kind, name string
	sheet      *sheet.Sheet
	// bounds begins at the marker. Whatever else is on the marker's row is a remark.
	bounds image.Rectangle
	// used lists the used cells under the marker's row, in reading order.
	used []image.Point
}

func (b *block) place() workbook.Place {
	return b.sheet.PlaceOf(b.bounds.Min)
}

// findBlocks passes over sheets with no marker, and over rows above a sheet's first.
func findBlocks(sheets []*sheet.Sheet, found *problems) []*block {
	var all []*block
	for _, source := range sheets {
		used := source.Used()
		blocks := findMarkers(source, used)
		if len(all)+len(blocks) > maxBlocks {
			found.add(source.Place, "the file has over the limit of %d markers", maxBlocks)
			return slices.Concat(all, blocks)
		}
		if len(blocks) == 0 {
			continue
		}
		limitBlocks(blocks)
		shareOut(source, used, blocks, found)
		for _, point := range source.Uncalculated {
			found.add(source.PlaceOf(point), "the formula has no stored result; open the workbook in a spreadsheet program and save it")
		}
		all = append(all, blocks...)
	}
	return all
}

func findMarkers(source *sheet.Sheet, used []image.Point) []*block {
	var blocks []*block
	for _, point := range used {
		cell := source.At(point)
		if match := marker.FindStringSubmatch(width.Fold.String(cell.Text)); match != nil && !cell.Merged {
			blocks = append(blocks, &block{
				kind:   strings.ToLower(match[1]),
				name:   match[2],
				sheet:  source,
				bounds: image.Rectangle{Min: point, Max: image.Pt(math.MaxInt32, math.MaxInt32)},
			})
		}
	}
	return blocks
}

// limitBlocks ends each block at the next marker on its row, and at the next one under it.
func limitBlocks(blocks []*block) {
	for index, current := range blocks {
		for _, later := range blocks[index+1:] {
			corner := later.bounds.Min
			switch {
			case corner.Y == current.bounds.Min.Y:
				current.bounds.Max.X = min(current.bounds.Max.X, corner.X)
			case corner.In(current.bounds):
				current.bounds.Max.Y = corner.Y
			}
		}
	}
	// A block that begins further left, lower down, would otherwise share cells with an earlier one.
	for index, current := range blocks {
		for _, later := range blocks[index+1:] {
			if later.bounds.Overlaps(current.bounds) {
				current.bounds.Max.Y = later.bounds.Min.Y
			}
		}
	}
}

// shareOut gives each used cell to its block. A cell in none may be a piece of
// the map that a misplaced marker cut off, so it is never dropped in silence.
func shareOut(source *sheet.Sheet, used []image.Point, blocks []*block, found *problems) {
	for _, point := range used {
		owner := slices.IndexFunc(blocks, func(candidate *block) bool { return point.In(candidate.bounds) })
		switch {
		case owner >= 0 && point.Y > blocks[owner].bounds.Min.Y:
			blocks[owner].used = append(blocks[owner].used, point)
		case owner < 0 && point.Y > blocks[0].bounds.Min.Y:
			found.add(source.PlaceOf(point), "the cell is under no marker; put each marker above its block's first column, "+
				"and markers that stand side by side on one row")
		}
	}
}

func ofKind(blocks []*block, kind string) []*block {
	return slices.DeleteFunc(slices.Clone(blocks), func(candidate *block) bool { return candidate.kind != kind })
}

func checkKinds(file string, blocks []*block) error {
	if len(ofKind(blocks, legendBlock)) == 0 {
		return fmt.Errorf("%s: no cell reads [legend]; put that above a table with the headings symbol and tile", file)
	}
	if len(ofKind(blocks, layerBlock)) == 0 {
		return fmt.Errorf("%s: no cell reads [layer]; put that right above the map's top left cell", file)
	}
	return nil
}
