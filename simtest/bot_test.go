package simtest_test

import (
	"strings"
	"testing"
	"time"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/sim"
	"github.com/tickwell/tickwell/simtest"
)

type (
	army  struct{ Marches uint8 }
	idle  struct{ Unused bool }
	march struct {
		// No random command hits on this.
		Password int32 `sim:"range=0..1000000000"`
	}
	general struct{ order any }
)

func (general) Think(*army, sim.Tick) idle { return idle{} }

func (g general) Command(_ *army, now sim.Tick) any {
	if now%10 != 0 {
		return nil
	}
	return g.order
}

func armyRules(t *testing.T, order any) *sim.Rules {
	t.Helper()
	rules, err := sim.Game[army, idle]{
		Name: "army", Teams: []int{1, 1}, TickRate: 20, Commands: []sim.CommandKind{sim.Accept[march]()},
		Init:   func(*army, *sim.Setup) {},
		NewBot: func(sim.Seat, *sim.Setup) sim.Bot[army, idle] { return general{order} },
		Step: func(world *army, frame *sim.Frame, _ []idle) {
			for _, order := range sim.Commands[march](frame) {
				if order.Password == 7 {
					world.Marches++
				}
			}
			if world.Marches >= 50 {
				frame.Finish(sim.Result{})
			}
		},
	}.Compile(nil)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func TestABotsCommandsReachTheRules(t *testing.T) {
	network := simtest.BadNetwork
	network.Partitions, network.Crashes = 10, 10
	for seed, mode := range []match.Mode{match.Lockstep, match.Rollback, match.State} {
		report := simtest.Play(simtest.Match{Rules: armyRules(t, march{7}), Mode: mode, Seed: uint64(seed), Network: network, Length: time.Minute})
		if err := report.Err(); err != nil || report.Replay.Summary.Ending != match.Finished {
			t.Errorf("%s: %v, %v", mode, report.Replay.Summary, err)
		}
	}
}

func TestABotsWrongCommandIsNamed(t *testing.T) {
	for order, want := range map[any]string{march{-1}: "the bot's command would be refused", idle{}: "idle is not in the game's Commands"} {
		if err := simtest.CheckRollback(armyRules(t, order), 1, time.Second); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%#v gives %v, want %q", order, err, want)
		}
	}
}

// clockOnly is a host for offline play.
type clockOnly struct {
	client.Host
	now time.Duration
}

func (c *clockOnly) Now() time.Duration { return c.now }

func TestTheRoomsBotGivesCommandsToo(t *testing.T) {
	host := &clockOnly{}
	view := client.Play[army, idle](client.New(host, ""), armyRules(t, march{7}), client.Options{Mode: match.Offline})
	for ; host.now < time.Minute && view.Outcome() == nil; host.now += time.Second / 20 {
		view.Update(idle{})
	}
	if outcome := view.Outcome(); outcome == nil || outcome.Ending != match.Finished {
		t.Errorf("the match came to %v, %v", outcome, view.Err())
	}
}

func TestPlayRefusesOfflineByName(t *testing.T) {
	err := simtest.Play(simtest.Match{Rules: armyRules(t, nil), Mode: match.Offline}).Err()
	if err == nil || !strings.Contains(err.Error(), "Play takes lockstep") {
		t.Errorf("got %v", err)
	}
}
