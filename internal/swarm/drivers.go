package swarm

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/sim"
)

// Joiner starts one match for a client.
type Joiner = func(*client.Client, client.Options) *client.Session

// RelayLoad sends four new random bytes on every tick.
func RelayLoad(player *client.Client, options client.Options) *client.Session {
	options.Input = func(buf []byte, _ sim.Tick) []byte { return binary.LittleEndian.AppendUint32(buf, rand.Uint32()) }
	return player.Relay(match.Game{Name: "load", Version: "1"}, options)
}

// Thinking runs the rules and the game's bot, or stands still if it has none.
func Thinking(rules *sim.Rules) Joiner {
	return func(player *client.Client, options client.Options) *client.Session {
		var session *client.Session
		var think sim.Driver
		options.Input = func(buf []byte, _ sim.Tick) []byte {
			if think == nil {
				// A command that is refused here is lost, as a player's would be.
				think, _ = sim.NewDriver(session.State(), session.Seat(), func(command []byte) { _ = session.Command(command) })
			}
			if think == nil {
				return append(buf, make([]byte, rules.InputSize)...)
			}
			return think(buf, session.State())
		}
		session = player.Join(rules, options)
		return session
	}
}

const (
	recordedFights = 8
	// maxFightLength ends the recording of rules that do not finish by themselves.
	maxFightLength = 10 * time.Minute
)

// Recorded plays back fights between the game's bots and runs no rules, so that
// one core can load a server that does.
func Recorded(rules *sim.Rules) (Joiner, error) {
	var fights [recordedFights][][]byte
	for i := range fights {
		if fights[i] = recordFight(rules, uint64(i)); fights[i] == nil {
			return nil, fmt.Errorf("%q has no bot whose fights could be recorded", rules.Name)
		}
	}
	game := match.GameOf(rules)
	return func(player *client.Client, options client.Options) *client.Session {
		var session *client.Session
		options.Input = func(buf []byte, tick sim.Tick) []byte {
			inputs := fights[session.Header().Seed%recordedFights][session.Seat()]
			return append(buf, inputs[int(tick-1)*rules.InputSize%len(inputs):][:rules.InputSize]...)
		}
		session = player.Relay(game, options)
		return session
	}, nil
}

// recordFight returns each seat's inputs, end to end.
func recordFight(rules *sim.Rules, seed uint64) [][]byte {
	header := match.NewHeader(rules, match.Offline, seed)
	state, seats := rules.NewState(header.Setup()), len(header.Players)
	bots, recorded, inputs := make([]sim.Driver, seats), make([][]byte, seats), make([][]byte, seats)
	for seat := range bots {
		if bots[seat] = state.NewBot(sim.Seat(seat)); bots[seat] == nil {
			return nil
		}
	}
	presence := slices.Repeat([]sim.Presence{sim.Human}, seats)
	for range header.Ticks(maxFightLength) {
		for seat, think := range bots {
			inputs[seat] = think(inputs[seat][:0], state)
			recorded[seat] = append(recorded[seat], inputs[seat]...)
		}
		if _, result := state.Step(inputs, presence, nil); result != nil {
			break
		}
	}
	return recorded
}
