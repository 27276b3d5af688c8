package view

import (
	"image/color"
	"strconv"
	"strings"

	"github.com/tickwell/tickwell/client/stage"
	"github.com/tickwell/tickwell/games/tanks/view/internal/art"
)

// The overlay is scaled so that at least this much of it fits on any screen.
const overlayWidth, overlayHeight = 760, 600

// Text sizes, in the overlay's units.
const (
	smallText   = 14
	bodyText    = 18
	headingText = 28
	titleText   = 48
)

// lineCapacity holds any line of the gauges. A longer one would allocate.
const lineCapacity = 64

var panelColor = art.Faded(art.Night, 0.82)

// overlay draws menus and gauges, in units that scale with the screen.
type overlay struct {
	*stage.Stage
	sprites *art.Sprites
	camera  stage.Camera
	// area is the whole screen in the overlay's units, as last drawn.
	area stage.Rect
	// buffer is reused for lines with numbers in them.
	buffer [lineCapacity]byte
}

// begin makes what is drawn next a part of the overlay.
func (o *overlay) begin() {
	// Zooming in steps spares the glyph atlas while a window is dragged.
	const steps = 16
	size := o.Size()
	zoom := min(size.X/overlayWidth, size.Y/overlayHeight)
	o.camera.Zoom = max(floor(zoom*steps), 1) / steps
	o.area = o.camera.View(size)
	o.SetCamera(o.camera)
}

// middle returns a point given from the middle of the screen.
func (o *overlay) middle(x, y float32) stage.Point { return o.area.Center().Add(point(x, y)) }

func (o *overlay) icon(sprite stage.Sprite, center stage.Point, size float32) {
	o.Draw(sprite, stage.Placement{Center: center, Size: square(size)})
}

// drawBar draws a gauge that is filled from the left by a share from 0 to 1.
func drawBar(screen *stage.Stage, area stage.Rect, share float32, paint color.NRGBA) {
	const border = 1.5
	screen.Fill(area.Grow(border), art.Ink)
	if share > 0 {
		// The last of anything still shows.
		area.Width = max(area.Width*min(share, 1), border)
		screen.Fill(area, paint)
	}
}

// paragraph draws centred lines downward from a point.
func (o *overlay) paragraph(lines []string, top stage.Point, paint color.NRGBA) {
	const lineHeight = bodyText * 1.45
	for i, line := range lines {
		o.Text(line, top.Add(point(0, float32(i)*lineHeight)), plain(bodyText, paint, stage.AlignCenter))
	}
}

// wrap breaks a message at spaces, and cuts short one that would fill the screen.
func wrap(message string) []string {
	const maxLineLength, maxLines = 66, 3
	var lines []string
	for word := range strings.FieldsSeq(message) {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+len(word) < maxLineLength {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines[:min(len(lines), maxLines)]
}

// numbered returns a line with a number in it, which is good until the next.
func (o *overlay) numbered(before string, number int, after string) []byte {
	line := append(o.buffer[:0], before...)
	line = strconv.AppendInt(line, int64(number), 10)
	return append(line, after...)
}

func plain(size float32, paint color.NRGBA, align stage.Align) stage.TextStyle {
	return stage.TextStyle{Size: size, Color: paint, Align: align}
}

func bold(size float32, paint color.NRGBA, align stage.Align) stage.TextStyle {
	return stage.TextStyle{Size: size, Color: paint, Align: align, Bold: true}
}
