package view

import (
	"math"
	"time"

	"github.com/tickwell/tickwell/client/stage"
	"github.com/tickwell/tickwell/games/tanks/rules"
	"github.com/tickwell/tickwell/games/tanks/view/internal/art"
	"github.com/tickwell/tickwell/sim"
)

// field is the battlefield as the player sees it: the world, and what exists
// only for show.
type field struct {
	session *session
	content *rules.Content
	sprites *art.Sprites
	now     time.Duration

	// focus is the place that the camera shows, which trails the followed seat.
	followed sim.Seat
	focus    stage.Point
	camera   stage.Camera

	gun       ownGun
	particles particles
	// The times at which each seat's last muzzle flash, and each seat's and
	// base's last sign of damage, are over.
	flashUntil, hurtUntil [rules.SeatCount]time.Duration
	baseHurtUntil         [rules.TeamCount]time.Duration
}

func newField(session *session, sprites *art.Sprites, now time.Duration) *field {
	made := &field{
		session: session,
		content: sim.Content[rules.Content](session.Setup()),
		sprites: sprites,
		now:     now,
		camera:  stage.Camera{Zoom: 1},
	}
	if session.Seat() != sim.NoSeat {
		made.followed = session.Seat()
	}
	if tank := made.world().Tank(made.followed); tank != nil {
		made.focus, made.gun.turret = toPoint(tank.Pos), tank.Turret
	}
	return made
}

func (f *field) world() *rules.World { return f.session.World() }

func (f *field) ownTank() *rules.Tank { return f.world().Tank(f.session.Seat()) }

// classChoices is how many classes have a key.
func (f *field) classChoices() int { return min(len(f.content.Classes), len(numberKeys)) }

// chooseFollowed lets a spectator pick a seat.
func (f *field) chooseFollowed(input *stage.Input) {
	for seat := range sim.Seat(rules.SeatCount) {
		if input.Pressed(numberKeys[seat]) {
			f.followed = seat
		}
	}
}

// anticipate shows at once what the controls will do to the player's gun.
func (f *field) anticipate(controls rules.Controls, now time.Duration) {
	tank := f.ownTank()
	if tank == nil {
		return
	}
	shown := f.session.Tick()
	due := shown + max(1, f.session.Header().Ticks(f.session.Stats().Delay))
	if f.gun.anticipate(controls, tank, f.content.Classes[tank.Class].Reload, shown, due) {
		f.flashUntil[tank.Seat] = now + flashTime
	}
}

func (f *field) update(now time.Duration) {
	// The camera trails a little, which also turns a respawn into a quick pan.
	const followRate = 9
	if tank := f.world().Tank(f.followed); tank != nil {
		share := 1 - math.Exp(-followRate*(now-f.now).Seconds())
		f.focus = f.focus.Add(toPoint(tank.Pos).Sub(f.focus).Mul(float32(share)))
	}
	f.now = now
	for event := range f.session.Events() {
		f.show(event)
	}
}

func (f *field) draw(screen *stage.Stage) {
	f.placeCamera(screen.Size())
	screen.Clear(art.Ground)
	screen.SetCamera(f.camera)
	view := f.camera.View(screen.Size())

	f.drawTerrain(screen, view)
	f.drawBases(screen)
	f.drawTanks(screen)
	f.drawShells(screen)
	f.drawBushes(screen, view)
	f.particles.draw(screen, f.now)
	f.drawNameTags(screen)
}

func (f *field) placeCamera(screen stage.Point) {
	// Every screen shows the same area, so that a large one is no advantage.
	const tilesInView = 500
	zoom := max(1, floor(float32(math.Sqrt(float64(screen.X*screen.Y/tilesInView)))))
	level := &f.content.Map
	center := point(
		keepInside(f.focus.X, screen.X/zoom, float32(level.Columns)),
		keepInside(f.focus.Y, screen.Y/zoom, float32(level.Rows)),
	)
	f.camera = stage.LookAt(center, zoom, screen)
	// Tiles shimmer unless they keep to whole pixels.
	f.camera.Origin = point(floor(f.camera.Origin.X*zoom), floor(f.camera.Origin.Y*zoom)).Mul(1 / zoom)
}

// keepInside stops the middle of the view short of the map's edge, on one axis.
func keepInside(middle, viewLength, mapLength float32) float32 {
	// A little of the outside shows, so that the gauges do not cover a tank there.
	const overshoot = 1
	reach := max(0, (mapLength-viewLength)/2+overshoot)
	return min(max(middle, mapLength/2-reach), mapLength/2+reach)
}

// name is what a seat is called.
func (f *field) name(seat sim.Seat) string {
	if name := f.session.Players()[seat].Name; name != "" {
		return name
	}
	return "Bot"
}
