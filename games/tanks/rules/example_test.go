package rules_test

import (
	"fmt"

	"github.com/tickwell/tickwell/games/tanks/content"
	"github.com/tickwell/tickwell/games/tanks/rules"
	"github.com/tickwell/tickwell/sim"
	"github.com/tickwell/tickwell/sim/fixed"
)

// One tick, in which seat 0 drives right and fires downward.
func Example() {
	game, err := rules.Game.Compile(content.Files)
	if err != nil {
		panic(err)
	}
	state := game.NewState(sim.Setup{Seed: 1, Players: sim.EmptySeats(game.Teams)})

	inputs := make([][]byte, rules.SeatCount)
	inputs[0] = sim.AppendInput(nil, game, rules.Controls{MoveX: 1, Aim: rules.AimAt(fixed.QuarterTurn), Fire: true})
	events, _ := state.Step(inputs, nil, nil)

	for event := range game.SplitEvents(events) {
		if shot, ok := state.DecodeEvent(event).(*rules.Shot); ok {
			fmt.Println("seat", shot.Shell.Shooter, "fired along", shot.Angle.Vec())
		}
	}
	tank := state.World().(*rules.World).Tank(0)
	fmt.Println("ready to fire again:", tank.CanFire(state.Tick()+1))
	// Output:
	// seat 0 fired along (0, 1)
	// ready to fire again: false
}
