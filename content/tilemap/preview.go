package tilemap

import (
	"image"
	"image/color"
	"image/draw"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"
)

const (
	// fullCellSide has room for a symbol of up to three letters.
	fullCellSide = 24
	// maxPreviewSide makes the cells of a large map smaller.
	maxPreviewSide = 3072
	// layerInsetDivisor draws an upper layer's tile a sixth smaller on each side, to show the ground around it.
	layerInsetDivisor = 6
	// midGrey divides the backgrounds that need white text from those that need black.
	midGrey = 128
)

var (
	gridLine = color.NRGBA{A: 40}
	// spareColours go, in turn, to tiles that the legend gives no colour.
	spareColours = []color.RGBA{
		{222, 214, 190, 255}, {178, 88, 58, 255}, {110, 118, 128, 255}, {74, 144, 217, 255},
		{76, 154, 82, 255}, {230, 190, 60, 255}, {142, 98, 180, 255}, {60, 180, 176, 255},
		{226, 130, 170, 255}, {96, 66, 44, 255}, {170, 210, 90, 255}, {40, 52, 104, 255},
	}
)

// tileColours prefers the colour of a tile's own entry; that of an entry with an object is the object's.
func (l *legend) tileColours() map[string]color.RGBA {
	colours := map[string]color.RGBA{}
	for _, next := range l.entries {
		if _, chosen := colours[next.tile]; !chosen && next.object == "" && next.colour.A != 0 {
			colours[next.tile] = next.colour
		}
	}
	spareUsed := 0
	for _, next := range l.entries {
		if _, chosen := colours[next.tile]; !chosen && next.tile != "" {
			colours[next.tile] = spareColours[spareUsed%len(spareColours)]
			spareUsed++
		}
	}
	return colours
}

// preview is a picture of a map in the making.
type preview struct {
	canvas   *image.RGBA
	cellSide int
}

// Preview pictures the map as it was read: the ground, each layer as smaller
// squares over it, and each object as a framed square with its symbol.
func (d *Drawing) Preview() image.Image {
	columns, rows := d.Map.Size()
	size := image.Pt(int(columns), int(rows))
	cellSide := min(fullCellSide, maxPreviewSide/max(size.X, size.Y))
	picture := preview{canvas: image.NewRGBA(image.Rectangle{Max: size.Mul(cellSide)}), cellSide: cellSide}
	paintTiles := func(grid []string, inset int) {
		for index, tile := range d.Map.Tiles(grid) {
			if tile != "" {
				picture.paint(picture.cell(index%size.X, index/size.X).Inset(inset), d.tileColours[tile])
			}
		}
	}
	paintTiles(d.Map.Rows, 0)
	for _, layer := range d.Map.Layers {
		paintTiles(layer.Rows, cellSide/layerInsetDivisor)
	}
	picture.rule()
	for _, object := range d.marks {
		picture.mark(object)
	}
	return picture.canvas
}

func (p preview) cell(x, y int) image.Rectangle {
	return image.Rect(x*p.cellSide, y*p.cellSide, (x+1)*p.cellSide, (y+1)*p.cellSide)
}

func (p preview) paint(area image.Rectangle, colour color.Color) {
	draw.Draw(p.canvas, area, image.NewUniform(colour), image.Point{}, draw.Over)
}

func (p preview) rule() {
	size := p.canvas.Rect.Size()
	for x := 0; x < size.X; x += p.cellSide {
		p.paint(image.Rect(x, 0, x+1, size.Y), gridLine)
	}
	for y := 0; y < size.Y; y += p.cellSide {
		p.paint(image.Rect(0, y, size.X, y+1), gridLine)
	}
}

// mark is an object as the preview shows it.
type mark struct {
	cell  image.Point
	drawn *entry
}

func (p preview) mark(object mark) {
	area := p.cell(object.cell.X, object.cell.Y)
	background, ink := color.Color(color.White), image.Black
	if object.drawn.colour.A != 0 {
		background = object.drawn.colour
	}
	if color.GrayModel.Convert(background).(color.Gray).Y < midGrey {
		ink = image.White
	}
	p.paint(area, color.Black)
	p.paint(area.Inset(1), background)

	face := basicfont.Face7x13
	label := font.Drawer{Dst: p.canvas, Src: ink, Face: face}
	margins := area.Size().Sub(image.Pt(label.MeasureString(object.drawn.symbol).Ceil(), face.Height))
	if margins.X >= 0 && margins.Y >= 0 {
		label.Dot = fixed.P(area.Min.X+margins.X/2, area.Min.Y+margins.Y/2+face.Ascent)
		label.DrawString(object.drawn.symbol)
	}
}
