package hangar

import (
	"bytes"
	"time"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/client/loader"
	"github.com/tickwell/tickwell/client/stage"
	rules "github.com/tickwell/tickwell/games/tanks/hangar"
	"github.com/tickwell/tickwell/games/tanks/view/internal/effects"
	"github.com/tickwell/tickwell/games/tanks/view/internal/figure"
	"github.com/tickwell/tickwell/games/tanks/view/internal/geom"
	"github.com/tickwell/tickwell/games/tanks/view/internal/kit"
	"github.com/tickwell/tickwell/sim"
)

const flashTime = 150 * time.Millisecond

type crowd struct {
	visitors [rules.SeatCount]visitor
	count    int
	// changes is the session's ProfileChanges as last read.
	changes int
}

// visitor is all that is drawn of one seat.
type visitor struct {
	// player is empty while the seat is free or its profile is on the way.
	player   string
	profile  client.Profile
	own, bot bool
	figure   figure.Figure

	// inView has its tank or its portrait on the screen.
	inView bool
	// named has had its name drawn before.
	named bool
	// plate is where its name was last drawn, or empty.
	plate stage.Rect
	// face is the middle of its portrait.
	face    stage.Rect
	pose    figure.Pose
	track   effects.Track
	firedAt time.Duration

	said      string
	saidUntil time.Duration
}

func face(seat sim.Seat) loader.ID { return loader.ID(seat) }

// readProfiles asks for the portraits of all in the room, near or far. The loader
// decides whose comes first.
func (s *Scene) readProfiles() {
	if s.session.ProfileChanges() == s.crowd.changes {
		return
	}
	s.crowd.changes, s.crowd.count = s.session.ProfileChanges(), 0
	for index, player := range s.session.Players() {
		seat := sim.Seat(index)
		shown := &s.crowd.visitors[seat]
		// The first call of Profile sends for the whole room's, in one batch.
		profile, known := s.session.Profile(seat)
		if !known && seat == s.session.Seat() {
			profile, known = s.config.Client.Profile(), true
			profile.Name = player.Name
		}
		if shown.player != "" && (!known || shown.player != player.ID) {
			s.config.Faces.Drop(face(seat))
			*shown = visitor{}
		}
		if known {
			s.crowd.count++
			s.dress(seat, player, profile)
		}
	}
}

func (s *Scene) dress(seat sim.Seat, player sim.Player, profile client.Profile) {
	shown := &s.crowd.visitors[seat]
	if shown.inView && !bytes.Equal(profile.Outfit, shown.profile.Outfit) {
		s.effects.Emit(effects.Sparkle, shown.pose.Center, 0, kit.Gold)
	}
	shown.player, shown.profile, shown.bot = player.ID, profile, player.Bot
	shown.own = seat == s.session.Seat()
	shown.figure = figure.Dress(s.ui, s.config.Catalog, s.config.Catalog.Parse(profile.Outfit))
	if url := s.config.Client.PortraitURL(profile); shown.own {
		s.config.Faces.WantOwn(face(seat), url)
	} else {
		s.config.Faces.Want(face(seat), url)
	}
}

// followTanks tells the loader where everyone is. The server sends only the tanks
// nearby, so the portraits of the rest come last.
func (s *Scene) followTanks(world *rules.World) {
	for seat := range sim.Seat(rules.SeatCount) {
		shown, tank := &s.crowd.visitors[seat], world.Tank(seat)
		if tank == nil || shown.player == "" {
			shown.inView = false
			s.config.Faces.Place(face(seat), loader.Nowhere)
			continue
		}
		shown.pose = figure.Pose{Center: geom.FromVec(tank.Pos), Scale: 1, Hull: geom.Radians(tank.Hull), Turret: geom.Radians(tank.Turret)}
		if shown.firedAt > 0 {
			shown.pose.Flash = max(1-float32(s.ui.Now-shown.firedAt)/float32(flashTime), 0)
		}
		area := shown.area()
		middle := area.Center()
		s.config.Faces.Place(face(seat), loader.Bounds{
			Center: loader.Vector{X: middle.X, Y: middle.Y}, Extents: loader.Vector{X: area.Width / 2, Y: area.Height / 2},
		})
		if shown.inView = s.view.Overlaps(area); shown.inView && !s.effects.Thrifty {
			s.effects.Follow(&shown.track, shown.pose.Center, shown.pose.Hull)
		}
	}
}

// area covers the tank and the portrait over it.
func (v *visitor) area() stage.Rect {
	const above = portraitRise + portraitSize/2
	return geom.Box(v.pose.Center.X-figure.Muzzle, v.pose.Center.Y-above, 2*figure.Muzzle, above+figure.Muzzle)
}

func (s *Scene) showSalute(salute *rules.Salute) {
	const ownVolume, otherVolume, pitch = 0.6, 0.2, 1.4
	muzzle, angle, tone := geom.FromVec(salute.Muzzle), geom.Radians(salute.Angle), stage.Tone{Volume: otherVolume, Pitch: pitch}
	if salute.Seat == s.session.Seat() {
		tone.Volume = ownVolume
	}
	s.crowd.visitors[salute.Seat].firedAt = s.ui.Now
	s.effects.Emit(effects.Gunsmoke, muzzle, angle, kit.White)
	s.effects.Emit(effects.Confetti, muzzle, angle, kit.White)
	s.ui.PlayAt("shot", tone, muzzle, s.view)
}

func (s *Scene) drawTanks() {
	const ringSize, pulse, pulseRate = 1.9, 0.08, 4
	s.ui.Picture(s.ui.Sprite("units/ring"), s.focus, ringSize+pulse*geom.Sin(s.ui.Seconds()*pulseRate), kit.Gold)
	for seat := range s.crowd.visitors {
		if shown := &s.crowd.visitors[seat]; shown.inView {
			shown.figure.Draw(s.ui.Stage, shown.pose)
		}
	}
}
