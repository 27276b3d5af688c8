package app_test

import (
	"github.com/tickwell/tickwell/app"
	"github.com/tickwell/tickwell/sim"
)

// This is the whole of a game's main. It has no output here, because it exits.
func ExampleMain() {
	counting := sim.Game[uint32, bool]{
		Name: "counting", Teams: []int{2}, TickRate: 10,
		Init: func(*uint32, *sim.Setup) {},
		Step: func(count *uint32, _ *sim.Frame, pressed []bool) {
			if pressed[0] && pressed[1] {
				*count++
			}
		},
	}
	app.Main(app.Config{Games: []app.Game{counting}})
}
