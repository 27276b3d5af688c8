package rules

import (
	"github.com/tickwell/tickwell/sim"
	"github.com/tickwell/tickwell/sim/fixed"
	"github.com/tickwell/tickwell/sim/grid"
)

// blastRadius is a little more than a shell's, so that it takes in the wall
// that the shell has stopped at. A shot at a seam breaks both bricks.
const blastRadius = ShellRadius + fixed.One/16

func (b *battle) hitTank(victim *Tank, shell *Shell) {
	damage := min(b.content.Classes[shell.Class].Damage, victim.Health)
	if victim.Shielded(b.frame.Tick) {
		damage = 0
	}
	victim.Health -= damage
	sim.Emit(b.frame, TankHit{Shell: shell.Tag, Victim: victim.Seat, Pos: shell.Pos, Damage: damage})
	if !victim.Alive() {
		b.destroy(victim, shell.Tag.Shooter)
	}
}

func (b *battle) destroy(victim *Tank, killer sim.Seat) {
	b.Scores[killer].Kills++
	b.Scores[victim.Seat].Deaths++
	victim.Vel = fixed.Vec{}
	victim.RespawnAt = b.frame.Tick + b.content.Match.Respawn
	// A client in state mode does not know Rand. Drawing the place now, well
	// ahead, lets it predict the respawn all the same.
	victim.NextSpawn = uint8(b.Rand.Below(TeamSize))
	sim.Emit(b.frame, TankDestroyed{Victim: victim.Seat, Killer: killer, Pos: victim.Pos})
}

func (b *battle) hitWall(shell *Shell) {
	level, blast := &b.content.Map, grid.Around(shell.Pos, blastRadius)

	b.foundTiles = level.tiles.AppendOverlapping(b.foundTiles[:0], blast, breaks, b.broken())
	for _, brick := range b.foundTiles {
		b.broken().Add(brick)
		sim.Emit(b.frame, BrickBroken{Cell: grid.CellAt(level.tiles.Tile(brick).Box.Min)})
	}

	enemy := TeamOf(shell.Tag.Shooter).Enemy()
	if blast.Overlaps(level.Sides[enemy].Base) {
		damage := min(b.content.Classes[shell.Class].Damage, b.BaseHealth[enemy])
		b.BaseHealth[enemy] -= damage
		sim.Emit(b.frame, BaseHit{Shell: shell.Tag, Team: enemy, Pos: shell.Pos, Damage: damage})
	}
}
