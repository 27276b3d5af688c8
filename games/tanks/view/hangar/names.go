package hangar

import (
	"image/color"
	"slices"

	"github.com/tickwell/tickwell/client/stage"
	"github.com/tickwell/tickwell/games/tanks/view/internal/geom"
	"github.com/tickwell/tickwell/games/tanks/view/internal/kit"
)

const nameHeight, namePadding = 14, 4

func nameStyle(tint color.NRGBA) stage.TextStyle {
	const size, widest = 10, 110
	return stage.TextStyle{Size: size, Color: tint, Bold: true, MaxWidth: widest}
}

// The ranks of names, of which the first is drawn where two would overlap. One
// that is on show keeps its place, so that neither flickers.
const (
	ownName = iota
	playerOnShow
	playerHidden
	botOnShow
	botHidden
)

func (v *visitor) nameRank() int {
	rank := playerOnShow
	switch {
	case v.own:
		return ownName
	case v.bot:
		rank = botOnShow
	}
	if v.plate.Width == 0 {
		rank++
	}
	return rank
}

// drawNames leaves out those that would lie on another, or under a portrait.
func (s *Scene) drawNames(inView []*visitor) {
	// A name needs this much more room to come back than to stay.
	const gap = 3
	slices.SortStableFunc(inView, func(first, second *visitor) int { return first.nameRank() - second.nameRank() })
	// A name's letters are rasterised when it is first drawn, and a whole crowd's
	// at once would hold up the frame.
	newNames := 1
	for index, shown := range inView {
		if !shown.named && newNames == 0 {
			continue
		} else if !shown.named {
			shown.named, newNames = true, newNames-1
		}
		plate := s.plateOf(shown)
		needed := plate
		if shown.plate.Width == 0 {
			needed = plate.Grow(gap)
		}
		shown.plate = stage.Rect{}
		onName := func(other *visitor) bool { return other.plate.Width > 0 && other.plate.Overlaps(needed) }
		underFace := func(other *visitor) bool { return other.face.Overlaps(needed) }
		if shown.own || !slices.ContainsFunc(inView[:index], onName) && !slices.ContainsFunc(inView, underFace) {
			shown.plate = plate
			s.drawName(shown)
		}
	}
}

// warmLetters draws a few letters unseen, in each frame of the wait for the server.
// They are then rasterised before the crowd appears, when there is much else to do.
func (s *Scene) warmLetters() {
	const letters, atOnce = "0123456789-eaiotnrlsdcmgvyuhkpbwfxjzq ABCDGPRSVWEFHIJKLMNOQTUXYZ", 8
	next := min(s.warmed+atOnce, len(letters))
	s.ui.Text(letters[s.warmed:next], s.ui.Area.Center(), nameStyle(color.NRGBA{}))
	s.warmed = next
}

func (s *Scene) plateOf(shown *visitor) stage.Rect {
	width := s.ui.TextWidth(shown.profile.Name, nameStyle(kit.White))
	if shown.bot {
		width += nameHeight
	}
	return geom.Around(s.toKit(shown.pose.Center, nameDrop), width+2*namePadding, nameHeight)
}

// drawName gives a bot an icon, which no name can imitate. A plate costs half the
// glyphs that an outline would.
func (s *Scene) drawName(shown *visitor) {
	ui, area := s.ui, shown.plate
	ui.Plate(area, kit.Glass)
	area.X += namePadding
	if shown.bot {
		ui.Picture(ui.Sprite("ui/icon-bot"), geom.CutLeft(&area, nameHeight-2, 2).Center(), nameHeight-2, kit.Mist)
	}
	ui.Text(shown.profile.Name, geom.Pt(area.X, area.Center().Y), nameStyle(shown.tint()))
}
