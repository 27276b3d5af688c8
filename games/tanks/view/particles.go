package view

import (
	"image/color"
	"math"
	"math/rand/v2"
	"time"

	"github.com/tickwell/tickwell/client/stage"
)

// maxParticles covers several explosions at once. Past it the oldest are reused.
const maxParticles = 256

// burst describes particles that fly apart, change size and fade. Its lengths
// are in tiles.
type burst struct {
	count              int
	life               time.Duration
	reach              float32
	startSize, endSize float32
	tint               color.NRGBA
}

type particle struct {
	burst
	sprite         stage.Sprite
	born           time.Duration
	origin, travel stage.Point
}

// particles is a ring. Each one's place follows from its age, so nothing needs
// updating while no frames are drawn.
type particles struct {
	ring [maxParticles]particle
	next int
}

func (p *particles) emit(kind burst, sprite stage.Sprite, origin stage.Point, now time.Duration) {
	for range kind.count {
		travel := toward(rand.Float32()*2*math.Pi, kind.reach*(1+rand.Float32())/2)
		p.ring[p.next] = particle{kind, sprite, now, origin, travel}
		p.next = (p.next + 1) % maxParticles
	}
}

func (p *particles) draw(screen *stage.Stage, now time.Duration) {
	for offset := range maxParticles {
		spark := &p.ring[(p.next+offset)%maxParticles]
		if now-spark.born >= spark.life {
			continue
		}
		age := float32(now-spark.born) / float32(spark.life)
		// Quick at first and then slowing, as anything thrown through air is.
		eased := 1 - (1-age)*(1-age)
		screen.Draw(spark.sprite, stage.Placement{
			Center: spark.origin.Add(spark.travel.Mul(eased)),
			Size:   square(spark.startSize + (spark.endSize-spark.startSize)*eased),
			Tint:   spark.tint,
			Fade:   age * age,
		})
	}
}
