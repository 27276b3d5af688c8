package view

import (
	"math"
	"time"

	"github.com/tickwell/tickwell/client/stage"
	"github.com/tickwell/tickwell/games/tanks/rules"
	"github.com/tickwell/tickwell/games/tanks/view/internal/art"
	"github.com/tickwell/tickwell/sim"
)

const (
	flashTime = 120 * time.Millisecond
	hurtTime  = 160 * time.Millisecond
)

// The sizes of a tank's parts, in tiles.
const (
	hullSize    = 0.98
	turretSize  = 0.56
	barrelWidth = 0.3
	flashSize   = 0.85
	recoil      = 0.12
	shieldSize  = 1.45
	shellSize   = 0.62
)

// tankPose is a tank as it is to be drawn, in a battle or in a menu.
type tankPose struct {
	team   int
	center stage.Point
	// scale is the size of a tile, and bore scales the gun for the tank's class.
	scale, bore  float32
	hull, turret float32
	// flash falls from 1 to 0 after a shot.
	flash float32
}

func drawTank(screen *stage.Stage, sprites *art.Sprites, pose tankPose) {
	// part places something along the turret's direction, in tiles.
	part := func(ahead, length, width float32) stage.Placement {
		return stage.Placement{
			Center:   pose.center.Add(toward(pose.turret, ahead*pose.scale)),
			Size:     point(length, width).Mul(pose.scale),
			Rotation: pose.turret,
		}
	}
	own, barrel := &sprites.Teams[pose.team], float32(rules.BarrelLength.Float())
	turret := turretSize * (1 + pose.bore) / 2

	screen.Draw(own.Hull, stage.Placement{Center: pose.center, Size: square(hullSize * pose.scale), Rotation: pose.hull})
	screen.Draw(sprites.Barrel, part(barrel/2-recoil*pose.flash, barrel, barrelWidth*pose.bore))
	screen.Draw(own.Turret, part(0, turret, turret))
	if pose.flash > 0 {
		flash := part(barrel+flashSize/3, flashSize, flashSize*pose.bore)
		flash.Fade = (1 - pose.flash) * (1 - pose.flash)
		screen.Draw(sprites.Flash, flash)
	}
}

func (f *field) drawTanks(screen *stage.Stage) {
	const shadowSize, shadowOffset, shadowFade = 1.3, 0.07, 0.7
	for _, tank := range f.world().Tanks.All() {
		body := stage.Placement{Center: toPoint(tank.Pos), Size: square(shadowSize)}
		if !tank.Alive() {
			body.Rotation = radians(tank.Hull)
			screen.Draw(f.sprites.Ruin, body)
			continue
		}
		screen.Draw(f.sprites.Glow, stage.Placement{
			Center: body.Center.Add(square(shadowOffset)), Size: body.Size, Tint: art.Ink, Fade: shadowFade,
		})
		drawTank(screen, f.sprites, f.pose(tank))
		f.drawHurt(screen, body, f.hurtUntil[tank.Seat])
		if tank.Shielded(f.session.Tick()) {
			body.Size, body.Tint = square(shieldSize), art.Lighter(art.TeamColors[tank.Team()], 0.3)
			screen.Draw(f.sprites.Ring, body)
		}
	}
}

func (f *field) pose(tank *rules.Tank) tankPose {
	turret := tank.Turret
	if tank.Seat == f.session.Seat() {
		turret = f.gun.turret
	}
	return tankPose{
		team: int(tank.Team()), center: toPoint(tank.Pos), scale: 1, bore: f.bore(tank.Class),
		hull: radians(tank.Hull), turret: radians(turret),
		flash: f.remaining(f.flashUntil[tank.Seat], flashTime),
	}
}

// bore makes a class that hits harder look it, whatever classes the content has.
func (f *field) bore(class uint8) float32 {
	const thinnest, thickest = 0.7, 1.4
	ratio := float64(f.content.Classes[class].Damage) / float64(f.content.Classes[0].Damage)
	return min(max(float32(math.Sqrt(ratio)), thinnest), thickest)
}

// remaining is the share of a short effect that is still to come.
func (f *field) remaining(until, total time.Duration) float32 {
	return max(0, float32(until-f.now)/float32(total))
}

// drawHurt whitens something that has just been hit.
func (f *field) drawHurt(screen *stage.Stage, over stage.Placement, until time.Duration) {
	if strength := f.remaining(until, hurtTime); strength > 0 {
		over.Fade = 1 - strength
		screen.Draw(f.sprites.Glow, over)
	}
}

func (f *field) drawShells(screen *stage.Stage) {
	for _, shell := range f.world().Shells.All() {
		// A shell starts in the middle of its tank, and shows once it is out of the barrel.
		shooter := f.world().Tank(shell.Tag.Shooter)
		if shooter != nil && shooter.Pos.Within(rules.BarrelLength, shell.Pos) {
			continue
		}
		screen.Draw(f.sprites.Shell, stage.Placement{
			Center: toPoint(shell.Pos), Size: square(shellSize * f.bore(shell.Class)), Rotation: radians(shell.Vel.Angle()),
		})
	}
}

// drawNameTags draws in screen pixels, in which gauges stay sharp.
func (f *field) drawNameTags(screen *stage.Stage) {
	// In tiles, but for the least font size that is still legible.
	const barAbove, nameAbove, barWidth, barHeight, fontSize, leastFontSize = 0.78, 1.1, 0.9, 0.1, 0.3, 10
	tile := f.camera.Zoom
	screen.SetCamera(stage.Camera{Zoom: 1})
	for _, tank := range f.world().Tanks.All() {
		if !tank.Alive() {
			continue
		}
		at := f.camera.ToScreen(toPoint(tank.Pos))
		paint := art.TeamColors[tank.Team()]
		if tank.Seat == f.session.Seat() {
			paint = art.Health
		}
		health := float32(tank.Health) / float32(f.content.Classes[tank.Class].Health)
		drawBar(screen, around(at.Sub(point(0, barAbove*tile)), barWidth*tile, barHeight*tile), health, paint)
		f.drawName(screen, tank.Seat, at.Sub(point(0, nameAbove*tile)), max(fontSize*tile, leastFontSize))
	}
}

// drawName sets a name on a plate, to be read against any terrain.
func (f *field) drawName(screen *stage.Stage, seat sim.Seat, at stage.Point, size float32) {
	const plateHeight, plateOpacity = 1.35, 0.55
	name, style := f.name(seat), bold(size, art.White, stage.AlignCenter)
	screen.Fill(around(at, screen.TextWidth(name, style)+size/2, size*plateHeight), art.Faded(art.Ink, plateOpacity))
	screen.Text(name, at, style)
}
