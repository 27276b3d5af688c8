package room

import (
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/sim"
)

// newBot returns the game's bot, whose commands enter the frame that it gives an input for.
func (r *Room) newBot(seat sim.Seat) sim.Driver {
	driver, _ := sim.NewDriver(r.live.state, seat, func(command []byte) {
		if r.Rules.CheckCommand(command) != nil {
			r.Counters.Add(match.BadCommands, 1)
		} else {
			r.frame.AddCommand(sim.Command{Seat: seat, Data: command})
		}
	})
	return driver
}
