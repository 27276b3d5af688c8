// Command accuracy plays tank matches between bots in state sync on a simulated network. It reports how far
// drawn tanks stray from the server's, and what becomes of the hits that clients claim.
//
// Each picture's tanks are compared with the server's, interpolated to the match time at which they are drawn:
// a little in the past for others' tanks, and a little ahead for the player's own. Pictures within a tick of a
// respawn are left out. A refused claim is "landed anyway" if the server's own collision had by then put that
// shell into that tank, and "from a wreck" if the shooter had been destroyed before it could fire the shell.
package main

import (
	"flag"
	"fmt"
	"log"
	"math"
	"slices"
	"time"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/games/tanks/content"
	"github.com/tickwell/tickwell/games/tanks/rules"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/sim"
	"github.com/tickwell/tickwell/sim/fixed"
	"github.com/tickwell/tickwell/simtest"
)

// jump is further than a tank drives in a tick.
const jump = fixed.One

type drawn struct {
	seat sim.Seat
	own  bool
	time float64
	pos  fixed.Vec
}

type totals struct {
	own, others                       []float64
	claims, accepted, landed, wrecked int
}

func main() {
	var network simtest.Network
	flag.DurationVar(&network.RoundTrip, "rtt", 100*time.Millisecond, "the round trip")
	flag.DurationVar(&network.Jitter, "jitter", 20*time.Millisecond, "the most that is added to each way")
	flag.Float64Var(&network.Loss, "loss", 0.05, "the share of datagrams lost each way")
	matches := flag.Uint64("matches", 20, "how many matches to play")
	flag.Parse()
	game, err := rules.Game.Compile(content.Files)
	if err != nil {
		log.Fatal(err)
	}
	var sum totals
	for seed := range *matches {
		if err := sum.play(simtest.Match{Rules: game, Mode: match.State, Seed: seed, Network: network}); err != nil {
			log.Fatal(err)
		}
	}
	describe("others' tanks", sum.others)
	describe("own tank", sum.own)
	share := func(count int) float64 { return 100 * float64(count) / float64(sum.claims) }
	fmt.Printf("%d hits claimed: %.1f%% accepted, %.1f%% landed anyway, %.1f%% from a wreck, %.1f%% lost\n",
		sum.claims, share(sum.accepted), share(sum.landed), share(sum.wrecked), share(sum.claims-sum.accepted-sum.landed-sum.wrecked))
}

func describe(what string, strays []float64) {
	slices.Sort(strays)
	at := func(share float64) float64 { return strays[int(share*float64(len(strays)-1))] }
	fmt.Printf("%-13s stray in tiles: median %.3f, p95 %.3f, p99 %.3f, worst %.2f\n", what, at(0.5), at(0.95), at(0.99), at(1))
}

// strike is a shell and the tank that it struck, or was claimed to.
type strike struct {
	shooter sim.Seat
	rules.Hit
}

func (t *totals) play(spec simtest.Match) error {
	var pictures []drawn
	var shown [rules.SeatCount]sim.Tick
	claimed := map[strike]sim.Tick{}
	spec.OnClaim = func(seat sim.Seat, command []byte) { claimed[parseStrike(seat, command)] = shown[seat] }
	spec.Watch = func(session *client.Session) {
		if session.Phase() != client.Playing || session.State() == nil {
			return
		}
		shown[session.Seat()] = session.Tick()
		others, own := session.Stats().Seen, float64(session.Tick()-1)+session.Between()
		for _, tank := range session.Picture().World().(*rules.World).Tanks.All() {
			if tank.Seat == session.Seat() {
				pictures = append(pictures, drawn{tank.Seat, true, own, tank.Pos})
			} else {
				pictures = append(pictures, drawn{tank.Seat, false, others, tank.Pos})
			}
		}
	}
	report := simtest.Play(spec)
	if err := report.Err(); err != nil {
		return err
	}
	t.claims += len(claimed)
	t.measureStrays(pictures, t.replay(report, claimed))
	return nil
}

// replay settles the claims, and returns each seat's tank after each tick.
func (t *totals) replay(report simtest.Report, claimed map[strike]sim.Tick) (tanks [][rules.SeatCount]rules.Tank) {
	game := report.Match.Rules
	state := game.NewState(report.Replay.Header.Setup())
	tanks = append(tanks, tanksIn(state))
	var landed []strike
	for frame := range report.Replay.Frames() {
		for _, command := range frame.Commands {
			if game.CheckCommand(command.Data) != nil && claimed[parseStrike(command.Seat, command.Data)] > 0 {
				delete(claimed, parseStrike(command.Seat, command.Data))
				t.accepted++
			}
		}
		events, _ := state.Step(frame.Inputs, frame.Presence, frame.Commands)
		for event := range game.SplitEvents(events) {
			if hit, isHit := state.DecodeEvent(event).(*rules.TankHit); isHit {
				landed = append(landed, strike{hit.Shell.Shooter, rules.Hit{Shell: hit.Shell.Number, Victim: hit.Victim}})
			}
		}
		tanks = append(tanks, tanksIn(state))
	}
	for each, tick := range claimed {
		if shooter := tanks[min(int(tick), len(tanks)-1)][each.shooter]; !shooter.Alive() && shooter.Shots < each.Shell {
			t.wrecked++
		} else if slices.Contains(landed, each) {
			t.landed++
		}
	}
	return tanks
}

// parseStrike reads a command's kind, and then a rules.Hit.
func parseStrike(seat sim.Seat, command []byte) strike {
	return strike{seat, rules.Hit{Shell: uint16(command[1]) | uint16(command[2])<<8, Victim: sim.Seat(command[3])}}
}

func tanksIn(state sim.State) (tanks [rules.SeatCount]rules.Tank) {
	for _, tank := range state.World().(*rules.World).Tanks.All() {
		tanks[tank.Seat] = *tank
	}
	return tanks
}

func (t *totals) measureStrays(pictures []drawn, tanks [][rules.SeatCount]rules.Tank) {
	for _, picture := range pictures {
		tick := int(picture.time)
		if tick < 1 || tick+2 >= len(tanks) || !tanks[tick-1][picture.seat].Pos.Within(3*jump, tanks[tick+2][picture.seat].Pos) {
			continue
		}
		from, to, between := tanks[tick][picture.seat].Pos, tanks[tick+1][picture.seat].Pos, picture.time-float64(tick)
		offset, motion := picture.pos.Sub(from), to.Sub(from)
		stray := math.Hypot(offset.X.Float()-between*motion.X.Float(), offset.Y.Float()-between*motion.Y.Float())
		if picture.own {
			t.own = append(t.own, stray)
		} else {
			t.others = append(t.others, stray)
		}
	}
}
