package rules

import (
	"github.com/tickwell/tickwell/sim"
	"github.com/tickwell/tickwell/sim/fixed"
)

const (
	// claimLeeway allows for a client's guess at where a tank was, when the
	// state of that tick had not reached it.
	claimLeeway = fixed.One / 4
	// lateShot is how many ticks a late input may have moved a shot by. It is less
	// than half of any reload, so it cannot reach another shell.
	lateShot = 3
)

// Hit is a client's claim that one of its shells struck a tank on its screen.
type Hit struct {
	Fired  sim.Tick `sim:"key"`
	Target sim.Seat `sim:"range=0..5"`
}

func (w *World) findShell(seat sim.Seat, fired sim.Tick) (sim.ID, *Shell) {
	for id, shell := range w.Shells.All() {
		if shell.Seat == seat && shell.Fired >= fired-lateShot && shell.Fired <= fired+lateShot {
			return id, shell
		}
	}
	return 0, nil
}

// lands looks one move ahead, because a step removes a shell as it lands.
func (w *World) lands(field *Map, shell *Shell, target *Tank, margin fixed.Num) bool {
	fraction, hit := shell.meets(target, margin)
	if !hit {
		return false
	}
	wall, _ := w.firstWall(field, shell)
	return fraction < wall.Fraction
}

func claimHits(seen *World, setup *sim.Setup, seat sim.Seat, report func(Hit)) {
	field := sim.Content[Content](setup).Map
	for _, shell := range seen.Shells.All() {
		for _, tank := range seen.Tanks.All() {
			if shell.Seat == seat && seen.lands(field, shell, tank, 0) {
				report(Hit{Fired: shell.Fired, Target: tank.Seat})
			}
		}
	}
}

func verifyHit(seen *World, setup *sim.Setup, seat sim.Seat, claimed Hit) (Hit, bool) {
	_, shell := seen.findShell(seat, claimed.Fired)
	if shell == nil {
		return claimed, false
	}
	claimed.Fired = shell.Fired
	return claimed, seen.lands(sim.Content[Content](setup).Map, shell, seen.TankOf(claimed.Target), claimLeeway)
}

// landClaimed does nothing if the shell is spent or its target is gone.
func (b battle) landClaimed(seat sim.Seat, hit Hit) {
	shellID, shell := b.findShell(seat, hit.Fired)
	if tankID, tank := b.findTank(hit.Target); shell != nil && tank != nil {
		b.damage(tankID, shell)
		b.burst(shellID, shell)
	}
}
