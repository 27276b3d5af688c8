package sim

import (
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"slices"

	"github.com/tickwell/tickwell/sim/layout"
)

// Limits on a game's declaration.
const (
	// MaxTickRate is the most ticks a second.
	MaxTickRate = 120
	// MaxInputSize bounds the encoding of one seat's input for one tick, so
	// that a datagram can repeat many.
	MaxInputSize = 64
)

// Game is a game's rules. World is the whole state of a match, and Input is
// what one seat does on one tick; the zero Input does nothing.
type Game[World, Input any] struct {
	Name string
	// Teams gives the number of seats in each team.
	Teams []int
	// TickRate is the number of steps in a second.
	TickRate int
	// Open makes the game's rooms endless, in state sync, with no replay. Players
	// come and go: a seat is Absent while it is free, and Frame.Joins yields
	// whoever takes it.
	Open bool

	// Init fills in the first state. The world is zero and its pools are empty.
	Init func(world *World, setup *Setup)
	// Step advances the world by one tick. Inputs has an entry for each Seat.
	Step func(world *World, frame *Frame, inputs []Input)

	// Load, which is optional, reads the tables and maps that the rules need
	// and returns a pointer for Content to hand out.
	Load func(files fs.FS) (any, error)
	// Events lists the types that Step passes to Emit.
	Events []EventKind
	// Commands lists the types that Step reads with Commands.
	Commands []CommandKind
	// NewBot, which is optional, makes a driver for a seat that has no player.
	NewBot func(seat Seat, setup *Setup) Bot[World, Input]
	// Visible, which is optional, says whether a seat may know of something: a
	// pointer to an entity in a pool, or to an event. It must not write.
	Visible func(world *World, setup *Setup, seat Seat, thing any) bool
	// Hits, which is optional, lets a player in state sync hit what it saw.
	Hits *Hits[World]
}

// Compile checks the game's types and loads its content from files, which may
// be nil for a game with no Load.
func (g Game[World, Input]) Compile(files fs.FS) (*Rules, error) {
	rules, err := g.compile(files)
	if err != nil {
		return nil, fmt.Errorf("game %q: %w", g.Name, err)
	}
	return rules, nil
}

func (g Game[World, Input]) compile(files fs.FS) (*Rules, error) {
	if err := CheckShape(g.Name, g.Teams, g.TickRate); err != nil {
		return nil, err
	}
	if g.Init == nil || g.Step == nil {
		return nil, errors.New("it needs both Init and Step")
	}
	world, err := layout.Compile[World]()
	if err != nil {
		return nil, err
	}
	input, err := compileInput[Input]()
	if err != nil {
		return nil, err
	}
	rules := &Rules{
		Name: g.Name, Teams: slices.Clone(g.Teams), TickRate: g.TickRate, Open: g.Open,
		InputSize: input.size(), Hides: g.Visible != nil, tapMask: input.plan.TapMask(), input: input,
		world: reflect.TypeFor[World](),
	}
	if err := rules.compileMessages(g.Events, g.Commands); err != nil {
		return nil, err
	}
	if g.Hits != nil {
		hit, err := g.Hits.compile()
		if err != nil {
			return nil, err
		}
		rules.commands, rules.claimKey = append(rules.commands, hit), keyOf(hit)
	}
	if err := rules.loadContent(g.Load, files); err != nil {
		return nil, err
	}
	rules.Version = rules.version(g.Step, world.Signature())
	rules.engine = &typedGame[World, Input]{Game: g, rules: rules, world: world, input: input.plan, zero: world.New()}
	return rules, nil
}

// maxNameLength keeps a game's name within a ticket.
const maxNameLength = 64

// CheckShape returns an error if no room can have this name, teams or rate.
func CheckShape(name string, teams []int, tickRate int) error {
	seats := 0
	for _, size := range teams {
		if size < 1 || size > MaxSeats {
			return fmt.Errorf("a team has %d seats; it can have 1 to %d", size, MaxSeats)
		}
		seats += size
	}
	switch {
	case name == "" || len(name) > maxNameLength:
		return fmt.Errorf("the name must take 1 to %d bytes", maxNameLength)
	case seats < 1 || seats > MaxSeats:
		return fmt.Errorf("the teams have %d seats in all; a room can have 1 to %d", seats, MaxSeats)
	case tickRate < 1 || tickRate > MaxTickRate:
		return fmt.Errorf("the tick rate is %d; it can be 1 to %d", tickRate, MaxTickRate)
	}
	return nil
}

func compileInput[Input any]() (*messageOf[Input], error) {
	compiled, err := compileMessage[Input]()
	if err != nil {
		return nil, err
	}
	input := compiled.(*messageOf[Input])
	var neutral Input
	if input.size() < 1 || input.size() > MaxInputSize {
		return nil, fmt.Errorf("%T takes %d bytes; an input can take 1 to %d, so give an empty one an unused bool", neutral, input.size(), MaxInputSize)
	}
	if err := input.plan.Check(&neutral); err != nil {
		return nil, fmt.Errorf("the zero %T stands for no input, but %w", neutral, err)
	}
	return input, nil
}
