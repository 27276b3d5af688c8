package client_test

import (
	"fmt"
	"time"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/client/native"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/sim"
)

type (
	World    struct{ Steps uint8 }
	Controls struct{ Walk bool }
	Step     struct{ Number uint8 }
)

var walk = sim.Game[World, Controls]{
	Name: "walk", Teams: []int{1}, TickRate: 60,
	Events: []sim.EventKind{sim.Predicted[Step]()},
	Init:   func(*World, *sim.Setup) {},
	Step: func(world *World, frame *sim.Frame, controls []Controls) {
		if controls[0].Walk {
			world.Steps++
			sim.Emit(frame, Step{Number: world.Steps})
		}
		if world.Steps == 3 {
			frame.Finish(sim.Result{})
		}
	},
}

// The loop is the same in every mode. Without the Mode, this would be a quick
// match at the server.
func ExamplePlay() {
	rules, _ := walk.Compile(nil)
	player := client.New(native.NewHost(native.Options{}), "http://127.0.0.1:8080")
	view := client.Play[World, Controls](player, rules, client.Options{Mode: match.Offline})
	for view.Phase() != client.Ended && view.Err() == nil {
		view.Update(Controls{Walk: true})
		for event := range view.Events() {
			fmt.Println("step", event.(*Step).Number)
		}
		time.Sleep(time.Second / 60)
	}
	fmt.Println(view.World().Steps, view.Outcome().Ending)
	// Output:
	// step 1
	// step 2
	// step 3
	// 3 finished
}
