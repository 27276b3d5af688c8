package match_test

import (
	"testing"
	"time"

	"github.com/tickwell/tickwell/internal/arena"
	"github.com/tickwell/tickwell/internal/fuzztest"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/seal"
	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/sim"
)

// tolerantRules are the arena's, made to bear any world, so that a panic is the
// player's own. They count their steps.
func tolerantRules(stepped func()) *sim.Rules {
	game := slowGame(wire.MaxTick)
	step, visible := game.Step, game.Visible
	game.Step = func(world *arena.World, frame *sim.Frame, inputs []arena.Input) {
		stepped()
		defer func() { _ = recover() }()
		step(world, frame, inputs)
	}
	game.Visible = func(world *arena.World, setup *sim.Setup, seat sim.Seat, thing any) bool {
		return world.RunnerOf(seat) == nil || visible(world, setup, seat, thing)
	}
	return arena.Rules(game)
}

func playerSeeds(f *testing.F) (seeds [][]byte) {
	for chosen := range 2 * overUDP {
		_, down := converse(f, chosen, 0, 12)
		_, watched := converse(f, chosen|watching, 30, 4)
		// The match is taken up again from tick 3 in a new epoch.
		frame := wire.NewFrame(arena.Seats, rules.InputSize)
		snapshot := wire.Snapshot{Tick: 3, Offset: 400, State: rules.NewState(sim.Setup{Players: sim.EmptySeats(rules.Teams)}).Append(nil)}
		if chosen.mode() == match.Relay {
			frame, snapshot.State = wire.NewFrame(arena.Seats, 0), []byte{1, 2, 3, 4, 1, 2, 3, 4}
		}
		snapshot.Frame = frame.AppendWhole(nil)
		kind, restored := wire.KindSnapshot, snapshot.Append(nil)
		if chosen.mode() == match.State {
			kind, restored = wire.KindDelta, wire.Delta{Tick: 3}.Append(nil)
		}
		again := append(down[:len(down):len(down)], fuzztest.Step(doOther), mail(wire.KindSave, 15), mail(wire.KindOutvoted, 5), fuzztest.Step(doReconnect),
			mail(wire.KindWelcome, wire.Welcome{Epoch: 2, KeptTick: 3, KeptOffset: 30}.Append(nil)...), wait(1),
			mail(kind, restored...), wait(2), mail(wire.KindOutcome, []byte(`{"ending":"finished","tick":3,"winner":1}`)...), wait(2))
		seeds = append(seeds, script(chosen, down...), script(chosen, watched...), script(chosen, again...))
	}
	return seeds
}

// FuzzPlayer lets a server with the real keys send a player anything.
func FuzzPlayer(f *testing.F) {
	// An update may catch up a little and roll back once, whatever it was sent.
	const maxStepsInAnUpdate = 2000
	steps := 0
	tolerant := tolerantRules(func() {
		if steps++; steps > maxStepsInAnUpdate {
			panic("one update runs the rules without end")
		}
	})
	fuzztest.Target{Seeds: playerSeeds(f), Mutations: 1500, Memory: 4 << 20, MemoryPerByte: 1 << 10, Check: func(t *testing.T, data []byte) {
		choice, data := fuzztest.First(data)
		chosen, now, turns := setting(choice), time.Duration(0), 0
		joined := newPlayer(chosen.mode(), tolerant)
		var channel wire.Channel
		var socket wire.Sender
		var scratch []byte
		open := false
		toPlayer := func(packet []byte) {
			if open && joined.Receive(packet, now) != nil {
				open = false
				joined.Detach()
			}
		}
		connect := func() {
			limit := map[bool]int{true: wire.MaxDatagram, false: wire.MaxUpstream}[chosen.has(overUDP)]
			hear := func(packet []byte) { _ = channel.Receive(checkPacket(t, packet, limit), 1<<20) }
			channel.Open(&pipe{deliver: func(packet []byte) { socket.Send(packet) }}, !chosen.has(overUDP), wire.MaxDownstream)
			if open = true; chosen.has(overUDP) {
				link := dialSealed(&now, toPlayer, func(*seal.Peer) seal.Receiver { return listener(hear) })
				joined.Attach(link.client, false, now)
				socket = link.peer
			} else {
				socket = &pipe{deliver: toPlayer}
				joined.Attach(&pipe{deliver: hear}, true, now)
			}
		}
		connect()
		for action, body := range fuzztest.Steps(data, actionCount, maxSteps) {
			switch steps = 0; action {
			case doPacket:
				socket.Send(body)
			case doMail:
				kind, body := fuzztest.First(body)
				channel.Post(wire.Kind(kind), body)
				channel.Send(&wire.Packet{}, nil, &scratch)
			case doWait:
				for last := min(maxTurns, turns+turnsOf(body)); turns < last; turns++ {
					now, steps = now+tickLength, 0
					joined.Update(now)
					joined.Picture()
					joined.TakeEvents()
					joined.Outcome()
					joined.NextUpdate()
					if stats := joined.Stats(); stats.Confirmed > stats.Received && joined.Err() == nil {
						t.Fatalf("more was played than came: %+v", stats)
					}
				}
			case doOther:
				_ = joined.Command(sim.AppendCommand(nil, tolerant, arena.Say{}))
			default:
				connect()
			}
		}
		joined.Leave()
	}}.Run(f)
}

type listener func(packet []byte)

func (l listener) Receive(packet []byte, _ time.Duration) { l(packet) }
