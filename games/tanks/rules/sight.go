package rules

import (
	"github.com/tickwell/tickwell/sim"
	"github.com/tickwell/tickwell/sim/fixed"
	"github.com/tickwell/tickwell/sim/grid"
)

// visible lets a team know of what its tanks and its base can see.
func visible(world *World, setup *sim.Setup, seat sim.Seat, thing any) bool {
	eyes := lookout{World: world, Content: sim.Content[Content](setup), team: TeamOf(seat)}
	switch thing := thing.(type) {
	case *Tank:
		return eyes.spots(thing)
	case *Shell:
		return eyes.notices(thing.Seat, thing.Pos)
	case *Shot:
		return eyes.notices(thing.Seat, thing.Pos)
	case *Impact:
		return eyes.notices(thing.Seat, thing.Pos)
	case *Respawned:
		return eyes.notices(thing.Seat, thing.Pos)
	}
	// The rest involve both teams, or change the map for all.
	return true
}

type lookout struct {
	*World
	*Content
	team int
}

func (l lookout) notices(owner sim.Seat, at fixed.Vec) bool {
	return TeamOf(owner) == l.team || l.within(l.Sight, at)
}

func (l lookout) spots(tank *Tank) bool {
	if _, covered := l.Map.tiles.At(grid.CellAt(tank.Pos), hidesTanks, nil); covered && tank.ExposedUntil == 0 && TeamOf(tank.Seat) != l.team {
		return l.within(fixed.Vec{X: l.BushSight, Y: l.BushSight}, tank.Pos)
	}
	return l.notices(tank.Seat, tank.Pos)
}

// within reports whether a place is in reach, on each axis, of one of the team's.
func (l lookout) within(reach, at fixed.Vec) bool {
	near := func(eye fixed.Vec) bool { return (at.X-eye.X).Abs() <= reach.X && (at.Y-eye.Y).Abs() <= reach.Y }
	for _, tank := range l.Tanks.All() {
		if TeamOf(tank.Seat) == l.team && near(tank.Pos) {
			return true
		}
	}
	return near(l.Map.Bases[l.team])
}
