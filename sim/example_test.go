package sim_test

import (
	"fmt"

	"github.com/tickwell/tickwell/sim"
)

// The first of two players to pull the rope three steps wins.
func Example() {
	type World struct{ Rope int8 }
	type Input struct {
		Pull bool `sim:"tap"`
	}
	game := sim.Game[World, Input]{
		Name: "tug", Teams: []int{1, 1}, TickRate: 20,
		Init: func(*World, *sim.Setup) {},
		Step: func(world *World, frame *sim.Frame, inputs []Input) {
			for seat, direction := range []int8{-1, 1} {
				if inputs[seat].Pull {
					world.Rope += direction
				}
				if world.Rope == 3*direction {
					frame.Finish(sim.Result{Winner: seat})
				}
			}
		},
	}
	rules, err := game.Compile(nil)
	if err != nil {
		panic(err)
	}

	// Rooms and clients do this part.
	state := rules.NewState(sim.Setup{Players: sim.EmptySeats(rules.Teams)})
	inputs := [][]byte{nil, sim.AppendInput(nil, rules, Input{Pull: true})}
	var result *sim.Result
	for result == nil {
		_, result = state.Step(inputs, nil, nil)
	}
	fmt.Println("team", result.Winner, "wins on tick", state.Tick())
	// Output: team 1 wins on tick 3
}
