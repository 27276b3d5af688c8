package main

import (
	"time"

	"github.com/tickwell/tickwell/internal/arena"
	"github.com/tickwell/tickwell/sim"
)

var honestGame = arena.Rules(arena.Game(3600 * arena.TickRate))

// fault names a variant of the horde game by what is wrong with its rules.
type fault string

const (
	sound     fault = "sound"
	inInit    fault = "panic-in-init"
	inStep    fault = "panic-in-step"
	inBot     fault = "panic-in-bot"
	inVisible fault = "panic-in-visible"
	inVerify  fault = "panic-in-verify"
	slow      fault = "slow"
	stuck     fault = "stuck"
)

const (
	hordeSize = 5000
	// slowStep is three turns.
	slowStep = 100 * time.Millisecond
)

type horde struct {
	Units sim.Pool[unit] `sim:"cap=5000"`
}

type unit struct{ X, Y, Health int32 }

type order struct{ Go bool }

type hit struct {
	Unit uint8 `sim:"key"`
}

type idler struct{}

func (idler) Think(*horde, sim.Tick) order { return order{} }

func allGames() []*sim.Rules {
	games := []*sim.Rules{honestGame}
	for _, each := range []fault{sound, inInit, inStep, inBot, inVisible, inVerify, slow, stuck} {
		games = append(games, each.rules())
	}
	return games
}

func (f fault) panicIf(place fault) {
	if f == place {
		panic(string(place))
	}
}

func (f fault) rules() *sim.Rules {
	rules, err := sim.Game[horde, order]{
		Name: string(f), Teams: []int{4, 4}, TickRate: 30,
		Init: func(world *horde, _ *sim.Setup) {
			f.panicIf(inInit)
			for i := range int32(hordeSize) {
				world.Units.Add(unit{X: i, Y: -i, Health: 100})
			}
		},
		Step: func(*horde, *sim.Frame, []order) {
			f.panicIf(inStep)
			for began := time.Now(); f == stuck || (f == slow && time.Since(began) < slowStep); {
				continue
			}
		},
		NewBot: func(sim.Seat, *sim.Setup) sim.Bot[horde, order] {
			f.panicIf(inBot)
			return idler{}
		},
		Visible: func(*horde, *sim.Setup, sim.Seat, any) bool {
			f.panicIf(inVisible)
			return true
		},
		Hits: sim.ClaimHits(func(*horde, *sim.Setup, sim.Seat, func(hit)) {}, func(_ *horde, _ *sim.Setup, _ sim.Seat, claimed hit) (hit, bool) {
			f.panicIf(inVerify)
			return claimed, false
		}),
	}.Compile(nil)
	if err != nil {
		panic(err)
	}
	return rules
}
