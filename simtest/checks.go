package simtest

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/sim"
)

const (
	// commandEvery is the mean time between one seat's random commands.
	commandEvery = 2 * time.Second
	// predictedTicks is about how far a client runs ahead.
	predictedTicks = 8
	reportedFields = 4
)

// newDriver returns the game's bot, or else a player who does things at random.
func newDriver(rules *sim.Rules, state sim.State, seat sim.Seat, random *rand.Rand, send func([]byte)) (drive sim.Driver, commands bool) {
	if bot, commands := sim.NewDriver(state, seat, send); bot != nil {
		return bot, commands
	}
	const ticksBetweenChanges = 10
	held := make([]byte, rules.InputSize)
	return func(buf []byte, _ sim.State) []byte {
		if random.IntN(ticksBetweenChanges) == 0 {
			held = rules.RandomInput(held[:0], random)
		}
		return append(buf, held...)
	}, false
}

// localMatch is the rules with a driver in every seat, and no network.
type localMatch struct {
	rules   *sim.Rules
	header  match.Header
	state   sim.State
	frame   wire.Frame
	drivers []sim.Driver
	random  *rand.Rand
}

// runLocal calls check before each tick, with that tick's frame ready, and has it
// step the state. It stops at the result or after a length of match time.
func runLocal(rules *sim.Rules, seed uint64, length time.Duration, check func(*localMatch) (*sim.Result, error)) (err error) {
	local := &localMatch{rules: rules, header: match.NewHeader(rules, match.Offline, seed), random: rand.New(rand.NewPCG(seed, 0))}
	defer func() {
		if failure := recover(); failure != nil {
			err = fmt.Errorf("panic: %v\n%s", failure, debug.Stack())
		}
		if err != nil {
			err = fmt.Errorf("seed %d, tick %d: %w", seed, local.frame.Tick, err)
		}
	}()
	local.state = rules.NewState(local.header.Setup())
	if err := sameWorld("two runs of Init", local.state, rules.NewState(local.header.Setup())); err != nil {
		return err
	}
	local.frame = wire.NewFrame(len(local.header.Players), rules.InputSize)
	for seat := range local.header.Players {
		drive, _ := newDriver(rules, local.state, sim.Seat(seat), local.random, func(command []byte) {
			local.frame.Commands = append(local.frame.Commands, sim.Command{Seat: sim.Seat(seat), Data: slices.Clone(command)})
		})
		local.drivers = append(local.drivers, drive)
		local.frame.Presence[seat] = sim.Human
	}
	var result *sim.Result
	for result == nil && err == nil && local.frame.Tick < local.header.Ticks(length) {
		if err = local.nextFrame(); err == nil {
			result, err = check(local)
		}
	}
	return err
}

func (l *localMatch) nextFrame() error {
	frame, before := &l.frame, l.state.Checksum()
	frame.Tick++
	frame.Commands = frame.Commands[:0]
	for seat, drive := range l.drivers {
		frame.Inputs[seat] = drive(frame.Inputs[seat][:0], l.state)
		if err := l.state.CheckInput(frame.Inputs[seat]); err != nil {
			return fmt.Errorf("the bot's input would be refused: %w", err)
		}
		if l.random.IntN(int(l.header.Ticks(commandEvery))) != 0 {
			continue
		}
		if command := l.rules.RandomCommand(l.random); command != nil {
			frame.Commands = append(frame.Commands, sim.Command{Seat: sim.Seat(seat), Data: command})
		}
	}
	for _, command := range frame.Commands {
		if err := l.rules.CheckCommand(command.Data); err != nil {
			return fmt.Errorf("the bot's command would be refused: %w", err)
		}
	}
	if l.rules.Open {
		l.comeAndGo()
	}
	if l.state.Checksum() != before {
		return errWrote("a bot")
	}
	return nil
}

func errWrote(who string) error {
	return fmt.Errorf("%s wrote to the world, which only Step may do", who)
}

func (l *localMatch) step(state sim.State) (sim.Events, *sim.Result) {
	return state.Step(l.frame.Inputs, l.frame.Presence, l.frame.Commands)
}

func sameWorld(what string, first, second sim.State) error {
	var fields []string
	for _, field := range first.Diff(second, reportedFields) {
		fields = append(fields, fmt.Sprintf("%s: %s and %s", field.Path, field.First, field.Second))
	}
	if len(fields) > 0 {
		return fmt.Errorf("%s differ in %s; the rules depend on something besides their world, frame and inputs",
			what, strings.Join(fields, "; "))
	}
	return nil
}

// CheckRollback plays a match in which every tick is run twice: once straight
// on, and once as a client would after a wrong prediction, from a snapshot. They
// differ if the rules keep state outside the world, or are not deterministic.
func CheckRollback(rules *sim.Rules, seed uint64, length time.Duration) error {
	var other sim.State
	var snapshot []byte
	return runLocal(rules, seed, length, func(local *localMatch) (*sim.Result, error) {
		if other == nil {
			other = rules.NewState(local.header.Setup())
		}
		tick := local.state.Tick()
		snapshot = local.state.Append(snapshot[:0])
		events, result := local.step(local.state)
		events = slices.Clone(events)

		// The wrong prediction is a tick on which nobody does anything.
		other.Step(make([][]byte, len(local.drivers)), local.frame.Presence, nil)
		if err := other.Decode(tick, snapshot); err != nil {
			return nil, err
		}
		again, _ := local.step(other)
		err := sameWorld("two runs of the tick", local.state, other)
		if err == nil && !slices.Equal(events, again) {
			err = errors.New("two runs of the tick emit different events")
		}
		return result, err
	})
}

// CheckFiltered plays a match in which each seat's filtered world is sent as a
// delta, and stepped, drawn on by the bot and searched for hits as a client in
// state sync does. It fails if the rules cannot do without what is hidden.
func CheckFiltered(rules *sim.Rules, seed uint64, length time.Duration) error {
	var received []sim.State
	var bots []sim.Driver
	var visible sim.State
	return runLocal(rules, seed, length, func(local *localMatch) (*sim.Result, error) {
		if visible == nil {
			visible = local.state.Clone()
			for seat := range local.drivers {
				drive, _ := newDriver(rules, visible, sim.Seat(seat), local.random, func([]byte) {})
				received, bots = append(received, local.state.Clone()), append(bots, drive)
				received[seat].Clear()
			}
		}
		if _, result := local.step(local.state); result != nil {
			return result, nil
		}
		// The seats take turns, which keeps the cost of a tick flat.
		seat, before := sim.Seat(int(local.frame.Tick)%len(received)), local.state.Checksum()
		if visible.Filter(local.state, seat); local.state.Checksum() != before {
			return nil, errWrote("Visible")
		}
		if err := received[seat].ApplyDelta(visible.Tick(), visible.AppendDelta(nil, received[seat])); err != nil {
			return nil, err
		}
		if err := sameWorld("a filtered world and its delta", visible, received[seat]); err != nil {
			return nil, err
		}
		inputs := make([][]byte, len(received))
		for range predictedTicks {
			inputs[seat] = bots[seat](inputs[seat][:0], visible)
			visible.Step(inputs, local.frame.Presence, nil)
			visible.Claim(seat, func([]byte) {})
		}
		return nil, nil
	})
}
