package server_test

import (
	"bytes"
	"encoding/binary"
	"net/http"
	"strconv"
	"testing"

	"github.com/gobwas/ws"
	"github.com/gobwas/ws/wsutil"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/api"
	"github.com/tickwell/tickwell/sim"
)

// card has a value that players may see, and one that they may not.
type card struct {
	Back uint64
	Face uint64 `sim:"secret"`
}

type cardTable struct {
	Top  card
	Hand sim.Pool[card]   `sim:"cap=2"`
	Deck sim.Pool[uint64] `sim:"cap=2,secret"`
}

const face, back = 0x0a1b2c3d4e5f6071, 0x1122334455667788

// dealing puts a card wherever a game can, for a second.
func dealing() *sim.Rules {
	dealt := card{Back: back, Face: face}
	rules, err := sim.Game[cardTable, struct{ Draw bool }]{
		Name: "cards", Teams: []int{1}, TickRate: 30, Events: []sim.EventKind{sim.Confirmed[card]()},
		Init: func(table *cardTable, _ *sim.Setup) { table.Top = dealt },
		Step: func(table *cardTable, frame *sim.Frame, _ []struct{ Draw bool }) {
			table.Hand.Add(dealt)
			table.Deck.Add(face)
			if sim.Emit(frame, dealt); frame.Tick == 30 {
				frame.Finish(sim.Result{})
			}
		},
	}.Compile(nil)
	if err != nil {
		panic(err)
	}
	return rules
}

func TestAGameWithSecretsIsPlayedOnlyWhereTheyStayOnTheServer(t *testing.T) {
	t.Parallel()
	rules := dealing()
	n, game := start(t, rules), match.GameOf(rules)
	for _, mode := range []match.Mode{match.Lockstep, match.Rollback} {
		_, refusal := post[api.Ticket](t.Context(), n, api.PathQueue, n.guest(), api.Request{Game: game, Mode: mode})
		expectCode(t, string(mode), refusal, match.CodeUnknownMode)
	}
	holds := func(data []byte, value uint64) bool {
		return bytes.Contains(data, binary.LittleEndian.AppendUint64(nil, value)) || bytes.Contains(data, strconv.AppendUint(nil, value, 10))
	}
	for _, op := range []ws.OpCode{ws.OpText, ws.OpBinary} {
		token := n.guest()
		ticket := n.ticket(token, api.Request{Game: game})
		watching, _ := post[api.Ticket](t.Context(), n, api.PathJoin, n.guest(), api.Join{Game: game, Match: ticket.Match, Spectate: true})
		links := []socket{n.dial(op, hello(watching)), n.dial(op, hello(ticket))}
		if op == ws.OpBinary {
			// The room waits for a first packet.
			_, _ = wsutil.WriteClientBinary(links[0], []byte{0}), wsutil.WriteClientBinary(links[1], []byte{0})
		}
		for _, link := range links {
			var heard []byte
			for !bytes.Contains(heard, []byte(match.Finished)) {
				message, _, err := wsutil.ReadServerData(link)
				if heard = append(heard, message...); err != nil {
					t.Fatal(err)
				}
			}
			if holds(heard, face) || !holds(heard, back) {
				t.Errorf("a socket got %q", heard)
			}
		}
		// This waits for it.
		_, _ = n.replay(ticket.Match, token)
		if file, refusal := n.do(t.Context(), http.MethodGet, api.PathReplays+ticket.Match, token, nil); refusal != nil || holds(file, face) {
			t.Errorf("the replay is %q, %v", file, refusal)
		}
	}
}
