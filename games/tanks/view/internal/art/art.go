// Package art paints the tank game's sprites at start-up, onto one texture.
// Whatever has a direction points along the X axis.
package art

import (
	"image"

	"github.com/tickwell/tickwell/client/stage"
)

// Sprites holds every picture of the game.
type Sprites struct {
	Teams [len(TeamColors)]TeamSprites

	Brick, Steel, Water, Bush, Rubble, Grass stage.Sprite
	Barrel, Shell, Flash, Ruin               stage.Sprite
	// These are white, to be tinted.
	Disc, Ring, Glow, Sight stage.Sprite
}

// TeamSprites are the pictures that differ by team. One team is round and the
// other angular, so that they can be told apart without colour.
type TeamSprites struct {
	Hull, Turret, Base, Emblem stage.Sprite
}

// The pictures' sizes in pixels. Each is about twice its usual size on screen:
// sharp on a dense display, and not so large that shrinking makes it shimmer.
const (
	sheetWidth, sheetHeight = 1024, 512

	smallSize = 48
	tileSize  = 80
	tankSize  = 112
	largeSize = 160
)

// Paint draws the sprites and puts them on a stage.
func Paint(screen *stage.Stage) *Sprites {
	sprites := new(Sprites)
	pictures := []picture{
		{&sprites.Ruin, largeSize, paintRuin},
		{&sprites.Ring, largeSize, paintRing},
		{&sprites.Disc, tankSize, paintDisc},
		{&sprites.Brick, tileSize, paintBrick},
		{&sprites.Steel, tileSize, paintSteel},
		{&sprites.Water, tileSize, paintWater},
		{&sprites.Bush, tankSize, paintBush},
		{&sprites.Rubble, tileSize, paintRubble},
		{&sprites.Grass, tileSize, paintGrass},
		{&sprites.Barrel, tileSize, paintBarrel},
		{&sprites.Flash, tileSize, paintFlash},
		{&sprites.Shell, smallSize, paintShell},
		{&sprites.Glow, smallSize, paintGlow},
		{&sprites.Sight, smallSize, paintSight},
	}
	for team, look := range teamLooks {
		own := &sprites.Teams[team]
		pictures = append(pictures,
			picture{&own.Base, largeSize, look.paintBase},
			picture{&own.Hull, tankSize, look.paintHull},
			picture{&own.Turret, tileSize, look.paintTurret},
			picture{&own.Emblem, smallSize, look.paintEmblem},
		)
	}

	sheet := image.NewRGBA(image.Rect(0, 0, sheetWidth, sheetHeight))
	areas := layOut(pictures)
	for i, picture := range pictures {
		picture.paint(canvas{sheet, areas[i]})
	}
	whole := screen.NewSprite(sheet)
	for i, picture := range pictures {
		*picture.sprite = whole.Part(areas[i])
	}
	return sprites
}

type picture struct {
	sprite *stage.Sprite
	size   int
	paint  func(canvas)
}

// layOut places the pictures in rows.
func layOut(pictures []picture) []image.Rectangle {
	var areas []image.Rectangle
	var x, y, rowHeight int
	for _, picture := range pictures {
		cell := picture.size + 2*bleed
		if x+cell > sheetWidth {
			x, y, rowHeight = 0, y+rowHeight, 0
		}
		areas = append(areas, image.Rect(x, y, x+cell, y+cell).Inset(bleed))
		x, rowHeight = x+cell, max(rowHeight, cell)
	}
	return areas
}
