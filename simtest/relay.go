package simtest

import (
	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/sim"
)

// relayRules runs a game on a relay's frames, as a client in any language would.
type relayRules struct {
	rules   *sim.Rules
	session *client.Session
	state   sim.State
}

func joinRelay(core *client.Client, rules *sim.Rules, options client.Options) *relayRules {
	relay := &relayRules{rules: rules}
	options.OnFrame = relay.step
	options.Relay = client.RelayRules{Checksum: relay.checksum, Save: relay.save, Load: relay.load}
	relay.session = core.Relay(match.GameOf(rules), options)
	return relay
}

func (r *relayRules) begin() sim.State {
	if r.state == nil {
		r.state = r.rules.NewState(r.session.Header().Setup())
	}
	return r.state
}

func (r *relayRules) step(frame *client.Frame) {
	if _, result := r.begin().Step(frame.Inputs, frame.Presence, frame.Commands); result != nil {
		if err := r.session.Finish(result.Winner); err != nil {
			panic(err)
		}
	}
}

func (r *relayRules) checksum() uint32 { return uint32(r.begin().Checksum()) }

func (r *relayRules) save() []byte {
	state := r.begin()
	return state.Append(wire.Stamped{Tick: state.Tick()}.Append(nil))
}

func (r *relayRules) load(saved []byte) error {
	var stamped wire.Stamped
	if err := stamped.Parse(saved); err != nil {
		return err
	}
	return r.begin().Decode(stamped.Tick, stamped.Data)
}
