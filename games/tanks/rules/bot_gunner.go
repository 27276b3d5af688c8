package rules

import (
	"github.com/tickwell/tickwell/sim"
	"github.com/tickwell/tickwell/sim/fixed"
	"github.com/tickwell/tickwell/sim/grid"
)

// These make a bot beatable.
const (
	// reactionTime passes between seeing an enemy and the first shot.
	reactionTime = TickRate / 4
	// A bot allows for between these shares of a target's motion.
	leastLead = fixed.One / 4
	mostLead  = fixed.One * 5 / 4
	// mostWobble is how many degrees its aim can be off.
	mostWobble = 6 * fixed.One
)

// gunner is the part of a bot that works the turret.
type gunner struct {
	// alertUntil is how long the bot stays ready after it last had a target, so
	// that an enemy who passes behind a pillar is no new surprise.
	alertUntil sim.Tick
	reactsAt   sim.Tick
	// lead and wobble are the errors of the next shot.
	lead   fixed.Num
	wobble fixed.Angle
}

// chooseTarget returns the nearest enemy that a shell could reach and hurt.
func (b *bot) chooseTarget() (target *Tank) {
	limit := b.class().Range
	for enemy := range b.enemies {
		if enemy.Shielded(b.now) || !enemy.Pos.Within(limit, b.tank.Pos) {
			continue
		}
		if _, blocked := b.lineOfFire(enemy.Pos, stopsShells); !blocked {
			target, limit = enemy, enemy.Pos.Distance(b.tank.Pos)
		}
	}
	return target
}

// canShell reports whether a base is in range, with at most brick in the way.
func (b *bot) canShell(base fixed.Vec) bool {
	if !b.tank.Pos.Within(b.class().Range, base) {
		return false
	}
	hit, blocked := b.lineOfFire(base, stopsShellsForGood)
	return blocked && b.content.Map.tiles.Tile(hit.Tile).Box.Overlaps(b.enemySide().Base)
}

func (b *bot) lineOfFire(target fixed.Vec, layers grid.Layers) (hit grid.Hit, blocked bool) {
	shell := grid.Around(b.tank.Pos, ShellRadius)
	return b.content.Map.tiles.Sweep(shell, target.Sub(b.tank.Pos), layers, b.world.broken())
}

func (b *bot) shootAt(target fixed.Vec) Controls {
	return Controls{Aim: AimAt(target.Sub(b.tank.Pos).Angle()), Fire: true}
}

func (b *bot) shootTank(enemy *Tank) Controls {
	if b.now >= b.alertUntil {
		b.reactsAt = b.soon(reactionTime)
		b.misjudge()
	}
	b.alertUntil = b.now + TickRate

	flightTicks := enemy.Pos.Distance(b.tank.Pos).Div(b.class().ShellSpeed)
	expected := enemy.Pos.Add(enemy.Vel.Scale(flightTicks.Mul(b.lead)))
	controls := Controls{
		Aim:  AimAt(expected.Sub(b.tank.Pos).Angle() + b.wobble),
		Fire: b.now >= b.reactsAt,
	}
	if controls.Fire && b.tank.CanFire(b.now) {
		b.misjudge()
	}
	return controls
}

func (b *bot) misjudge() {
	b.lead = b.random.Between(leastLead, mostLead)
	b.wobble = fixed.Degrees(b.random.Between(-mostWobble, mostWobble))
}
