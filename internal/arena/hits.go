package arena

import "github.com/tickwell/tickwell/sim"

const (
	// leeway allows for a client's guess at where a runner was.
	leeway = 3 * RunSpeed
	// lateThrow is how many ticks a late input may have moved a throw by.
	lateThrow = 3
)

func (w *World) ballOf(seat sim.Seat, thrown sim.Tick) (sim.ID, *Ball) {
	for id, ball := range w.Balls.All() {
		if ball.Seat == seat && max(ball.Thrown-thrown, thrown-ball.Thrown) <= lateThrow {
			return id, ball
		}
	}
	return 0, nil
}

// claim looks a tick ahead, because Step removes a ball as it lands.
func claim(seen *World, _ *sim.Setup, seat sim.Seat, report func(Hit)) {
	for _, ball := range seen.Balls.All() {
		if ball.Seat != seat {
			continue
		}
		if target := targetOf(seen, seat, ball.Pos.plus(ball.Vel), Radius); target != nil {
			report(Hit{Thrown: ball.Thrown, Target: target.Seat})
		}
	}
}

func verify(seen *World, _ *sim.Setup, seat sim.Seat, claimed Hit) (Hit, bool) {
	_, ball := seen.ballOf(seat, claimed.Thrown)
	target := seen.RunnerOf(claimed.Target)
	if ball == nil || target == nil || target.Seat == seat {
		return claimed, false
	}
	return Hit{Thrown: ball.Thrown, Target: target.Seat}, target.Pos.Within(Radius+leeway, ball.Pos.plus(ball.Vel))
}
