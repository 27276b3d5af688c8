package room_test

import (
	"strings"
	"testing"
	"time"

	"github.com/tickwell/tickwell/internal/arena"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/room"
	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/sim"
)

// takeSeat connects a client that writes its own mail.
func (t *table) takeSeat() (mail *wire.Channel, send func()) {
	link := t.room.Join(room.Pass{Seat: arena.Seats - 1}, &pipe{reliable: true, receive: func([]byte) {}}, t.now)
	mail = new(wire.Channel)
	mail.Open(&pipe{receive: func(packet []byte) { link.Receive(packet, t.now) }}, true, wire.MaxUpstream)
	return mail, func() {
		for mail.Send(new(wire.Packet), nil, new([]byte)); mail.Unacked() > 0; {
			mail.Send(new(wire.Packet), nil, new([]byte))
		}
	}
}

func TestNewLinkBringsNoNewAllowanceOfCommands(t *testing.T) {
	table := newTable(arena.Rules(arena.Game(1_000_000)), match.Lockstep)
	for range 20 {
		mail, send := table.takeSeat()
		for range 16 {
			mail.Post(wire.KindCommand, make([]byte, 1000))
		}
		send()
		table.play(100 * time.Millisecond)
	}
	// The burst is 8, and each of the two seconds adds up to 4.
	if read := table.room.Counters.Get(match.BadCommands); read < 8 || read > 17 {
		t.Errorf("%d commands were read", read)
	}
}

func TestFewFalseClaimsAreWeighedInASecond(t *testing.T) {
	table := newTable(arena.Rules(arena.Game(1_000_000)), match.State)
	table.players = nil
	mail, send := table.takeSeat()
	table.play(6 * time.Second)
	for range 30 {
		for range 20 {
			mail.Post(wire.KindClaim, wire.Claim{Own: table.room.Tick(), Seen: table.room.Tick()}.Append(nil))
		}
		send()
		table.play(time.Second / 30)
	}
	if weighed := table.room.Counters.Get(match.FalseClaims); weighed < 20 || weighed > 45 {
		t.Errorf("%d claims were weighed", weighed)
	}
}

func TestPanicInAnyPartOfTheRulesAbortsTheMatch(t *testing.T) {
	type game = sim.Game[arena.World, arena.Input]
	for part, spoil := range map[string]func(*game){
		"Init": func(g *game) { g.Init = func(*arena.World, *sim.Setup) { panic("in Init") } },
		"Step": func(g *game) { g.Step = func(*arena.World, *sim.Frame, []arena.Input) { panic("in Step") } },
		"NewBot": func(g *game) {
			g.NewBot = func(sim.Seat, *sim.Setup) sim.Bot[arena.World, arena.Input] { panic("in NewBot") }
		},
		"Visible": func(g *game) { g.Visible = func(*arena.World, *sim.Setup, sim.Seat, any) bool { panic("in Visible") } },
		"Verify": func(g *game) {
			g.Commands = nil
			g.Step = func(*arena.World, *sim.Frame, []arena.Input) {}
			g.Hits = sim.ClaimHits(func(*arena.World, *sim.Setup, sim.Seat, func(arena.Say)) {},
				func(*arena.World, *sim.Setup, sim.Seat, arena.Say) (arena.Say, bool) { panic("in Verify") })
		},
	} {
		spoilt := arena.Game(1_000_000)
		spoil(&spoilt)
		table := newTable(arena.Rules(spoilt), match.State)
		table.players = nil
		mail, send := table.takeSeat()
		send()
		table.play(6 * time.Second)
		mail.Post(wire.KindClaim, wire.Claim{Own: table.room.Tick(), Seen: table.room.Tick(), Command: make([]byte, 5)}.Append(nil))
		send()
		table.play(time.Second)
		if summary := table.room.Close(table.now); summary.Ending != match.Aborted || !strings.HasPrefix(summary.Failure, "in "+part) {
			t.Errorf("%s: the match ends as %s, with %.40q", part, summary.Ending, summary.Failure)
		}
	}
}
