// Package hangar is the screen on which players drive around between matches,
// show their outfits and chat. It is drawn in the rules' own unit, the tile.
//
// It is also the worked example of package avatar: see crowd.go.
package hangar

import (
	"math"
	"runtime"
	"time"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/client/avatar"
	"github.com/tickwell/tickwell/client/stage"
	rules "github.com/tickwell/tickwell/games/tanks/hangar"
	"github.com/tickwell/tickwell/games/tanks/outfit"
	"github.com/tickwell/tickwell/games/tanks/view/internal/effects"
	"github.com/tickwell/tickwell/games/tanks/view/internal/geom"
	"github.com/tickwell/tickwell/games/tanks/view/internal/kit"
	"github.com/tickwell/tickwell/games/tanks/view/internal/steer"
	"github.com/tickwell/tickwell/games/tanks/view/internal/wardrobe"
	"github.com/tickwell/tickwell/sim"
)

// Config is what the hangar shares with the rest of the game.
type Config struct {
	UI     *kit.Kit
	Client *client.Client
	// Rules are the hangar's own, compiled.
	Rules *sim.Rules
	// Faces is updated by the caller. The hangar uses the seats as its ids.
	Faces    *avatar.Set
	Catalog  *outfit.Catalog
	Wardrobe *wardrobe.Wardrobe
	// Thrifty reports whether the device is too slow for every effect.
	Thrifty func() bool
	// Leave or Fail is called once, when the visit is over.
	Leave func()
	Fail  func(error)
}

// Scene is one visit to the hangar.
type Scene struct {
	config  Config
	ui      *kit.Kit
	session *client.View[rules.World, rules.Controls]
	updated time.Duration
	tidied  bool
	// warmed counts the letters that warmLetters has drawn.
	warmed int

	// yard is nil until the first world has come.
	yard   *yard
	focus  stage.Point
	camera stage.Camera
	view   stage.Rect

	crowd    crowd
	effects  *effects.Effects
	pilot    steer.Pilot
	chat     chat
	dressing bool
}

// New starts to enter the hangar.
func New(config Config) *Scene {
	return &Scene{
		config: config, ui: config.UI, updated: config.UI.Now, camera: stage.Camera{Zoom: 1},
		session: client.Play[rules.World, rules.Controls](config.Client, config.Rules, client.Options{}),
		effects: effects.New(config.UI),
		chat:    chat{field: stage.TextField{MaxLength: maxLine}},
	}
}

// Session is the link to the room.
func (s *Scene) Session() *client.Session { return s.session.Session }

// Update reads the controls and plays on. Call it before every Draw.
func (s *Scene) Update(input *stage.Input) {
	s.session.Update(s.readControls(input))
	if err := s.session.Err(); err != nil {
		s.close()
		s.config.Fail(err)
		return
	}
	if !s.tidied {
		// The server has yet to answer, so a collection holds nothing up. Left to
		// itself, it would come in the very frame in which the crowd appears.
		runtime.GC()
		s.tidied = true
	}
	s.effects.Thrifty = s.config.Thrifty()
	s.effects.Advance(s.ui.Now-s.updated, s.view)
	s.updated = s.ui.Now

	world := s.session.World()
	if world == nil {
		return
	}
	if s.yard == nil {
		s.yard = newYard(s.ui, sim.Content[rules.Content](s.session.Setup()))
	}
	if own := world.Tank(s.session.Seat()); own != nil {
		s.focus = geom.FromVec(own.Pos)
	}
	s.readProfiles()
	s.followTanks(world)
	s.hearChat()
	for event := range s.session.Scene().Events() {
		if salute, ok := event.(*rules.Salute); ok {
			s.showSalute(salute)
		}
	}
}

func (s *Scene) readControls(input *stage.Input) (atRest rules.Controls) {
	switch {
	case s.yard == nil || s.dressing || s.ui.Typing():
	case input.Pressed("Enter") || input.Pressed("NumpadEnter") || input.Pressed(stage.GamepadY):
		s.openChat()
	case input.Pressed("KeyO") || input.Pressed(stage.GamepadX):
		s.openWardrobe()
	case s.chat.open && s.ui.Gamepad():
		// The stick is choosing a phrase.
	default:
		return s.pilot.Read(s.ui, input, s.camera.ToScreen(s.focus))
	}
	s.pilot = steer.Pilot{}
	return atRest
}

func (s *Scene) openWardrobe() {
	s.dressing, s.chat.open = true, false
	s.config.Wardrobe.Open()
}

// Draw draws one frame.
func (s *Scene) Draw() {
	if s.yard == nil {
		s.drawEntering()
		return
	}
	s.aimCamera()
	s.ui.SetCamera(s.camera)
	s.ui.SetLayer(kit.LayerTerrain)
	s.yard.draw()
	s.ui.SetLayer(kit.LayerUnits)
	s.effects.DrawMarks()
	s.drawTanks()
	s.effects.DrawAirborne()
	s.drawTags()
	s.drawBubbles()
	s.drawControls()
}

// aimCamera shows as much as leaves a tank large enough to make out, and no more
// than the server tells of.
func (s *Scene) aimCamera() {
	const tilesInView, leastTilePixels, sightMargin = 24 * 13.5, 38, 1
	size := s.ui.Size()
	zoom := float32(math.Sqrt(float64(size.X * size.Y / tilesInView)))
	zoom = max(zoom, leastTilePixels, size.Length()/2/max(s.yard.sight-sightMargin, 1))
	s.camera = stage.LookAt(s.focus, zoom, size)
	s.view = s.camera.View(size)
	s.config.Faces.Look(s.view)
}

func (s *Scene) leave() {
	s.close()
	s.config.Leave()
}

func (s *Scene) close() {
	s.session.Leave()
	for seat := range sim.Seat(rules.SeatCount) {
		s.config.Faces.Drop(face(seat))
	}
}
