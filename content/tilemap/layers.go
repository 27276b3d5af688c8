package tilemap

import (
	"image"
	"slices"
	"strings"

	"github.com/tickwell/tickwell/asset"
)

const (
	// maxSide limits a map's width and height, in cells.
	maxSide    = 512
	maxObjects = 10_000
)

// layerReader reads the grids of one map.
type layerReader struct {
	key     *legend
	symbols map[string]rune
	found   *problems
	size    image.Point
	// placed holds where each of the legend's objects is drawn.
	placed      map[*entry][]image.Point
	objectCount int
}

// readLayers returns nil if it found a problem that leaves no map to speak of.
func readLayers(blocks []*block, key *legend, found *problems) *Drawing {
	layers := ofKind(blocks, layerBlock)
	reader := layerReader{key: key, symbols: key.tileSymbols(), found: found, placed: map[*entry][]image.Point{}}
	if !reader.measure(layers) {
		return nil
	}
	ground := layers[0]
	drawing := &Drawing{corner: ground.sheet.PlaceOf(ground.corner()), tileColours: key.tileColours()}
	drawing.Map = asset.Map{Legend: map[string]string{}, Rows: reader.readGrid(ground, true), Objects: []asset.Object{}}
	for tile, symbol := range reader.symbols {
		drawing.Map.Legend[string(symbol)] = tile
	}
	for _, layer := range layers[1:] {
		reader.addUpperLayer(&drawing.Map, layer)
	}
	// The legend's order comes first, so that a designer decides which spawn is a team's first.
	for _, drawn := range key.entries {
		for _, cell := range reader.placed[drawn] {
			object := asset.Object{Kind: drawn.object, X: int32(cell.X), Y: int32(cell.Y), Properties: drawn.properties}
			drawing.Map.Objects = append(drawing.Map.Objects, object)
			drawing.marks = append(drawing.marks, mark{cell: cell, drawn: drawn})
		}
	}
	return drawing
}

// corner is a grid's top left cell.
func (b *block) corner() image.Point {
	return b.bounds.Min.Add(image.Pt(0, 1))
}

// measure finds the size that holds every known cell, and reports the unknown
// ones. Those do not count, or a remark beside the map would widen it.
func (r *layerReader) measure(layers []*block) bool {
	for _, layer := range layers {
		for _, point := range layer.used {
			if _, err := r.key.meaningOf(layer.sheet.At(point)); err != nil {
				r.found.add(layer.sheet.PlaceOf(point), "%w", err)
				continue
			}
			cell := point.Sub(layer.corner())
			if max(cell.X, cell.Y) >= maxSide {
				r.found.add(layer.sheet.PlaceOf(point), "the cell takes the map over the limit of %d cells each way", maxSide)
				return false
			}
			r.size = image.Pt(max(r.size.X, cell.X+1), max(r.size.Y, cell.Y+1))
		}
	}
	if r.size.X == 0 {
		r.found.add(layers[0].place(), "no tiles are drawn under the marker")
	}
	return r.size.X > 0
}

func (r *layerReader) addUpperLayer(target *asset.Map, layer *block) {
	rows := r.readGrid(layer, false)
	hasTiles := strings.Trim(strings.Join(rows, ""), string(asset.NoTile)) != ""
	switch {
	case !hasTiles:
	case layer.name == "":
		r.found.add(layer.place(), "a layer of tiles over the ground needs a name, as in [layer roof]")
	case slices.ContainsFunc(target.Layers, func(earlier asset.Layer) bool { return earlier.Name == layer.name }):
		r.found.add(layer.place(), "there is already a layer named %q", layer.name)
	default:
		target.Layers = append(target.Layers, asset.Layer{Name: layer.name, Rows: rows})
	}
}

func (r *layerReader) readGrid(layer *block, isGround bool) []string {
	rows := make([]string, r.size.Y)
	for y := range rows {
		symbols := slices.Repeat([]rune{asset.NoTile}, r.size.X)
		var gaps []image.Point
		for x := range symbols {
			tile, known := r.readCell(layer, image.Pt(x, y))
			switch {
			case tile != "":
				symbols[x] = r.symbols[tile]
			case !isGround || !known:
			case r.key.blank != nil:
				symbols[x] = r.symbols[r.key.blank.tile]
			default:
				gaps = append(gaps, layer.corner().Add(image.Pt(x, y)))
			}
		}
		r.reportGaps(layer, gaps)
		rows[y] = string(symbols)
	}
	return rows
}

// readCell notes a cell's object and returns its tile. known is false if the cell has been reported.
func (r *layerReader) readCell(layer *block, cell image.Point) (tile string, known bool) {
	point := layer.corner().Add(cell)
	if !point.In(layer.bounds) {
		return "", true
	}
	held, err := r.key.meaningOf(layer.sheet.At(point))
	// measure saw only used cells, and so not those that take their fill from a whole row or column.
	if err != nil && !layer.sheet.IsUsed(point) {
		r.found.add(layer.sheet.PlaceOf(point), "%w", err)
	}
	if held.object != nil {
		r.placed[held.object] = append(r.placed[held.object], cell)
		if r.objectCount++; r.objectCount == maxObjects+1 {
			r.found.add(layer.sheet.PlaceOf(point), "the map is over the limit of %d objects", maxObjects)
		}
	}
	return held.tile, err == nil
}

func (r *layerReader) reportGaps(layer *block, gaps []image.Point) {
	const orBlank = "or give the legend a tile with no symbol, for empty cells"
	if len(gaps) == r.size.X && layer.sheet.At(gaps[0]).Text == "" {
		r.found.add(layer.sheet.PlaceOf(gaps[0]), "this row of the ground is empty; delete it, draw it, %s", orBlank)
		return
	}
	for _, point := range gaps {
		if symbol := layer.sheet.At(point).Text; symbol != "" {
			r.found.add(layer.sheet.PlaceOf(point), "%q has no tile under it; give it one in the legend, %s", symbol, orBlank)
		} else {
			r.found.add(layer.sheet.PlaceOf(point), "the ground has no tile here; draw one, %s", orBlank)
		}
	}
}
