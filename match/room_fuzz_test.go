package match_test

import (
	"bytes"
	"encoding/json"
	"testing"
	"unicode/utf8"

	"github.com/tickwell/tickwell/internal/arena"
	"github.com/tickwell/tickwell/internal/fuzztest"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/jsonlink"
	"github.com/tickwell/tickwell/match/seal"
	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/sim"
)

// The steps of a script, whichever end of a link plays it.
const (
	// doPacket sends its bytes as they are, and doMail as a kind and a message.
	doPacket byte = iota
	doMail
	// doWait lets as many turns pass as its first byte says.
	doWait
	doReconnect
	// doOther restarts the room, or gives a player a command.
	doOther
	actionCount
)

func wait(turns byte) []byte { return fuzztest.Step(doWait, turns) }

func turnsOf(body []byte) int {
	turns, _ := fuzztest.First(body)
	return turns % 32
}

func mail(kind wire.Kind, body ...byte) []byte {
	return append(fuzztest.Step(doMail, byte(kind)), body...)
}

func script(chosen setting, steps ...[]byte) []byte {
	return append([]byte{byte(chosen)}, fuzztest.Script(steps...)...)
}

// transcript turns real packets into steps, with each message of mail as its own.
type transcript struct {
	steps   [][]byte
	channel wire.Channel
}

func (r *transcript) add(t testing.TB, data []byte) {
	packet := checkPacket(t, data, wire.MaxDownstream)
	_ = r.channel.Receive(packet, 1<<20)
	for kind, body, ok := r.channel.Peek(); ok; kind, body, ok = r.channel.Peek() {
		r.steps = append(r.steps, mail(kind, body...))
		r.channel.Pop()
	}
	packet.Sections &^= wire.HasMail | wire.HasMailAck
	r.steps = append(r.steps, packet.Append([]byte{doPacket}))
}

// converse has a real player take seat 0 after some turns, and returns what each end sent.
func converse(t testing.TB, chosen setting, late, turns int) (up, down [][]byte) {
	scene, joined := newScene(t, chosen), newPlayer(chosen.mode(), rules)
	scene.run(late, func() {})
	sent, got := transcript{steps: [][]byte{wait(byte(late))}}, transcript{}
	reliable := !chosen.has(overUDP)
	link := scene.room.Join(chosen.pass(), &pipe{reliable: reliable, deliver: func(packet []byte) {
		got.add(t, packet)
		_ = joined.Receive(packet, scene.now)
	}}, scene.now)
	joined.Attach(&pipe{deliver: func(packet []byte) {
		sent.add(t, packet)
		link.Receive(packet, scene.now)
	}}, reliable, scene.now)
	_ = joined.Command(sim.AppendCommand(nil, rules, arena.Say{Value: 7}))
	scene.run(turns, func() {
		joined.Update(scene.now)
		sent.steps, got.steps = append(sent.steps, wait(1)), append(got.steps, wait(1))
		if scene.turns == late+turns/2 {
			scene.room.Announce([]byte(`{"chat":"hi"}`))
			_, _ = scene.room.Admit(sim.Player{ID: "b", Name: "Bo"}, scene.now)
		}
	})
	if joined.Stats().Received == 0 {
		t.Fatalf("setting %d: the player got no frame", chosen)
	}
	return sent.steps, got.steps
}

func roomSeeds(f *testing.F) (seeds [][]byte) {
	greeting := fuzztest.Step(doPacket, (&wire.Packet{Sections: wire.HasAck}).Append(nil)...)
	world := rules.NewState(sim.Setup{Seed: 2, Players: sim.EmptySeats(rules.Teams)}).Append(nil)
	throw := wire.Packet{Sections: wire.HasInputs, Inputs: wire.Inputs{First: 6}}
	throw.Inputs.Add(sim.AppendInput(nil, rules, arena.Input{AimX: 127, Throw: true}), nil)
	claim := wire.Claim{Own: 7, Seen: 7, Command: sim.AppendCommand(nil, rules, arena.Hit{Thrown: 6, Target: 1})}
	vote := func(tick sim.Tick) []byte {
		return mail(wire.KindChecksum, wire.Stamped{Tick: tick, Data: []byte{1, 2, 3, 4}}.Append(nil)...)
	}
	for chosen := range 2 * overUDP {
		up, _ := converse(f, chosen, 0, 12)
		seeds = append(seeds, script(chosen, up...), script(chosen|watching|delayed, greeting, wait(9), mail(wire.KindDesync, 2), wait(3)))
		steps := [][]byte{greeting, wait(4), throw.Append([]byte{doPacket}), wait(2)}
		switch chosen.mode() {
		case match.State:
			steps = append(steps, mail(wire.KindClaim, claim.Append(nil)...), mail(wire.KindQuality, 40, 2))
		case match.Relay:
			steps = append(steps, mail(wire.KindCanSave), vote(5), mail(wire.KindWantSaved), wait(12), mail(wire.KindLoaded, 9),
				mail(wire.KindSaved, 20, 1), mail(wire.KindSaved, 20), mail(wire.KindWinner, 1), mail(wire.KindStranded))
		default:
			steps = append(steps, mail(wire.KindDesync, 5), mail(wire.KindEvidence, world...))
		}
		returning := wire.Packet{Sections: wire.HasAck | wire.HasEpoch, Ack: 200, Epoch: 1}
		seeds = append(seeds, script(chosen|endless, append(steps, wait(2), fuzztest.Step(doOther, 2), returning.Append([]byte{doPacket}), wait(3),
			fuzztest.Step(doPacket, []byte("\x80\x08"+`{"code":"left"}`)...), wait(1))...))
	}
	return seeds
}

// FuzzRoom lets a client with a real ticket send a room anything.
func FuzzRoom(f *testing.F) {
	fuzztest.Target{Seeds: roomSeeds(f), Mutations: 400, Memory: 4 << 20, MemoryPerByte: 16 << 10, Check: func(t *testing.T, data []byte) {
		choice, data := fuzztest.First(data)
		scene := newScene(t, setting(choice))
		var channel wire.Channel
		var socket wire.Sender
		var scratch []byte
		connect := func() {
			limit := map[bool]int{true: wire.MaxDatagram, false: wire.MaxDownstream}[scene.has(overUDP)]
			hear := func(packet []byte) { _ = channel.Receive(checkPacket(t, packet, limit), 1<<20) }
			if socket = (&pipe{deliver: func([]byte) {}}); scene.has(overUDP) {
				socket = dialSealed(&scene.now, hear, func(peer *seal.Peer) seal.Receiver {
					if link := scene.room.Join(scene.pass(), peer, scene.now); link != nil {
						return link
					}
					return nil
				}).client
			} else if link := scene.room.Join(scene.pass(), &pipe{reliable: true, deliver: hear}, scene.now); link != nil {
				socket = &pipe{deliver: func(packet []byte) { link.Receive(packet, scene.now) }}
			}
			channel.Open(socket, !scene.has(overUDP), wire.MaxUpstream)
		}
		connect()
		for action, body := range fuzztest.Steps(data, actionCount, maxSteps) {
			switch action {
			case doPacket:
				socket.Send(body)
			case doMail:
				kind, body := fuzztest.First(body)
				channel.Post(wire.Kind(kind), body)
				channel.Send(&wire.Packet{}, nil, &scratch)
			case doWait:
				scene.run(turnsOf(body), func() {})
			case doOther:
				scene.restart(turnsOf(body))
				connect()
			default:
				connect()
			}
		}
		scene.checkUnharmed()
	}}.Run(f)
}

// FuzzJSONClient does the same in JSON. Whatever comes back must be JSON too.
func FuzzJSONClient(f *testing.F) {
	say := func(text string) []byte { return fuzztest.Step(doPacket, []byte(text)...) }
	const state, relay = setting(2), setting(3)
	seeds := [][]byte{
		script(state, wait(2), say(`{"type":"input","value":{"X":1,"Y":-1,"AimX":127,"Throw":true}}`), say(`{"type":"input","value":{}}`), wait(3),
			say(`{"type":"command","command":"Say","value":{"Value":1000000}}`), wait(2), say(`{"type":"leave"}`), wait(1)),
		script(relay, wait(2), say(`{"type":"input","data":"aGk="}`), say(`{"type":"command","data":"AAEC"}`), wait(5),
			say(`{"type":"checksum","tick":5,"checksum":9}`), wait(2), fuzztest.Step(doOther, 3, 1), say(`{"type":"finish","winner":1}`), wait(2)),
		script(relay, wait(2), say(`{"type":"can_save"}`), say(`{"type":"want_saved"}`), wait(9), say(`{"type":"saved","tick":5,"data":"AAEC"}`),
			say(`{"type":"saved","tick":5,"data":""}`), wait(9), fuzztest.Step(doOther, 20, 1, 0), wait(2)),
		script(state|watching|delayed, wait(9), say(`{"type":"input"}`), fuzztest.Step(doReconnect), wait(2)),
		script(relay|watching, wait(9), fuzztest.Step(doReconnect, 4, 1), wait(2), say(`{"type":"leave"}`)),
	}
	fuzztest.Target{Seeds: seeds, Mutations: 300, Memory: 4 << 20, MemoryPerByte: 16 << 10, Check: func(t *testing.T, data []byte) {
		choice, data := fuzztest.First(data)
		scene := newScene(t, setting(choice)&^endless)
		var link *jsonlink.Link
		connect := func(hello []byte) {
			hello = append(bytes.Clone(hello), 0, 0)
			link = jsonlink.New(&pipe{reliable: true, deliver: func(text []byte) { checkMessage(t, text) }},
				jsonlink.Options{Since: sim.Tick(int8(hello[0])), Epoch: uint32(hello[1])})
			link.Attach(scene.room, scene.room.Join(scene.pass(), link, scene.now))
		}
		connect(nil)
		for action, body := range fuzztest.Steps(data, actionCount, maxSteps) {
			switch action {
			case doWait:
				scene.run(turnsOf(body), func() { link.Flush(scene.now) })
			case doOther:
				scene.restart(len(body))
				connect(body)
			case doReconnect:
				connect(body)
			default:
				link.Receive(body, scene.now)
			}
		}
		scene.checkUnharmed()
		// What the link lets through, the room has no reason to refuse.
		if counters := scene.room.Counters; scene.mode() == match.State && counters.Get(match.BadCommands) > 0 {
			t.Error("a command outside its ranges reached the room")
		}
	}}.Run(f)
}

func checkMessage(t *testing.T, text []byte) {
	var message struct{ Type string }
	if err := json.Unmarshal(text, &message); err != nil || message.Type == "" || !utf8.Valid(text) {
		t.Errorf("the client was told %q: %v", text, err)
	}
}
