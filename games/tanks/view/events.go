package view

import (
	"time"

	"github.com/tickwell/tickwell/client/stage"
	"github.com/tickwell/tickwell/games/tanks/rules"
	"github.com/tickwell/tickwell/games/tanks/view/internal/art"
)

var (
	puff      = burst{count: 3, life: 350 * time.Millisecond, reach: 0.2, startSize: 0.2, endSize: 0.55, tint: art.Faded(art.Smoke, 0.5)}
	sparks    = burst{count: 6, life: 250 * time.Millisecond, reach: 0.6, startSize: 0.24, endSize: 0.06, tint: art.Flame}
	crumbs    = burst{count: 9, life: 450 * time.Millisecond, reach: 0.9, startSize: 0.3, endSize: 0.1, tint: art.Brick}
	smoke     = burst{count: 9, life: 1100 * time.Millisecond, reach: 1.1, startSize: 0.6, endSize: 1.4, tint: art.Faded(art.Smoke, 0.7)}
	fireball  = burst{count: 9, life: 550 * time.Millisecond, reach: 0.9, startSize: 1.1, endSize: 0.4, tint: art.Flame}
	fireCore  = burst{count: 5, life: 400 * time.Millisecond, reach: 0.45, startSize: 0.9, endSize: 0.3, tint: art.Gold}
	shockwave = burst{count: 1, life: 400 * time.Millisecond, startSize: 0.5, endSize: 3.6, tint: art.White}
	arrival   = burst{count: 1, life: 450 * time.Millisecond, startSize: 3.2, endSize: 1, tint: art.White}
)

// show turns an event of the rules into something to see.
func (f *field) show(event any) {
	switch event := event.(type) {
	case *rules.Shot:
		if shooter := event.Shell.Shooter; shooter != f.session.Seat() || !f.gun.hasShown(event) {
			f.flashUntil[shooter] = f.now + flashTime
		}
	case *rules.Impact:
		f.particles.emit(puff, f.sprites.Glow, toPoint(event.Pos), f.now)
		if !event.Spent {
			f.particles.emit(sparks, f.sprites.Disc, toPoint(event.Pos), f.now)
		}
	case *rules.BrickBroken:
		f.particles.emit(crumbs, f.sprites.Disc, toPoint(event.Cell.Center()), f.now)
	case *rules.TankHit:
		if event.Damage > 0 {
			f.hurtUntil[event.Victim] = f.now + hurtTime
		}
	case *rules.TankDestroyed:
		f.explode(toPoint(event.Pos))
	case *rules.BaseHit:
		f.baseHurtUntil[event.Team] = f.now + hurtTime
		if f.world().BaseHealth[event.Team] <= 0 {
			base := f.content.Map.Sides[event.Team].Base
			f.explode(toPoint(base.Min))
			f.explode(toPoint(base.Max))
			f.explode(toPoint(event.Pos))
		}
	case *rules.Respawned:
		f.particles.emit(arrival, f.sprites.Ring, toPoint(event.Pos), f.now)
	}
}

func (f *field) explode(at stage.Point) {
	f.particles.emit(smoke, f.sprites.Glow, at, f.now)
	f.particles.emit(shockwave, f.sprites.Ring, at, f.now)
	f.particles.emit(fireball, f.sprites.Disc, at, f.now)
	f.particles.emit(fireCore, f.sprites.Disc, at, f.now)
}
