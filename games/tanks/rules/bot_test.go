package rules_test

import (
	"flag"
	"math"
	"strings"
	"testing"

	"github.com/tickwell/tickwell/games/tanks/content"
	"github.com/tickwell/tickwell/games/tanks/rules"
	"github.com/tickwell/tickwell/sim"
	"github.com/tickwell/tickwell/sim/fixed"
)

var botMatches = flag.Int("matches", 40, "how many matches TestBotsFightFairlyAndNeverStick plays")

func newBotMatch(game *sim.Rules, seed uint64) *story {
	s := newMatch(game, seed)
	s.seatBots()
	return s
}

func (s *story) seatBots() {
	for seat := range s.bots {
		s.bots[seat] = s.state.NewBot(sim.Seat(seat))
	}
}

// playOut plays to the result, and returns the longest time that a living tank
// stayed about one spot.
func (s *story) playOut() (longestStay sim.Tick) {
	var spots [rules.SeatCount]fixed.Vec
	var since [rules.SeatCount]sim.Tick
	for s.result == nil {
		s.step()
		for _, tank := range s.Tanks.All() {
			if !tank.Alive() || !tank.Pos.Within(fixed.One, spots[tank.Seat]) {
				spots[tank.Seat], since[tank.Seat] = tank.Pos, s.state.Tick()
			}
			longestStay = max(longestStay, s.state.Tick()-since[tank.Seat])
		}
	}
	return longestStay
}

func TestBotsFightFairlyAndNeverStick(t *testing.T) {
	game, matches := compile(t, content.Files), *botMatches
	wins := map[int]int{}
	var kills, basesDestroyed, ticks int
	var longestStay sim.Tick
	for seed := range uint64(matches) {
		s := newBotMatch(game, seed)
		stay := s.playOut()
		if stay > 10*second {
			t.Errorf("seed %d: a bot was stuck for %d ticks", seed, stay)
		}
		if s.Kills(0)+s.Kills(1) == 0 {
			t.Errorf("seed %d: nobody was destroyed", seed)
		}
		if min(s.BaseHealth[0], s.BaseHealth[1]) == 0 {
			basesDestroyed++
		}
		wins[s.result.Winner]++
		kills += s.Kills(0) + s.Kills(1)
		ticks += int(s.state.Tick())
		longestStay = max(longestStay, stay)
	}
	t.Logf("wins %d to %d, %d draws; %d bases destroyed; %d kills and %d s a match; longest stay %d ticks",
		wins[0], wins[1], wins[sim.Draw], basesDestroyed, kills/matches, ticks/second/matches, longestStay)
	// The limit is 60% from 200 matches up. A smaller sample gets the same room
	// for luck: 2.8 standard deviations.
	limit := max(0.6, 0.5+1.4/math.Sqrt(float64(matches)))
	if most := max(wins[0], wins[1]); float64(most) > limit*float64(matches) {
		t.Errorf("one side won %d of %d", most, matches)
	}
	if kills < 20*matches || basesDestroyed < matches/5 {
		t.Error("too little fighting: want 20 kills a match, and a base destroyed in one match of five")
	}
}

func TestABotShootsThroughBrickToDestroyTheBase(t *testing.T) {
	files := yardFiles()
	files["map.json"].Data = []byte(strings.Replace(yardMap, `"#.......*..........#"`, `"###B################"`, 1))
	s := newMatch(compile(t, files), 1)
	s.bots[hero] = s.state.NewBot(hero)
	s.run(30 * second)
	expect(t, "the enemy's base", s.BaseHealth[1], 0)
	expect(t, "broke through", len(eventsOf[rules.BrickBroken](s)) > 0, true)
}

func TestABotGoesBackForAnIntruder(t *testing.T) {
	s := newMatch(compile(t, content.Files), 1)
	s.bots[hero] = s.state.NewBot(hero)
	s.put(hero, 20, 3)
	s.put(enemy, 2, 24)
	s.run(20 * second)
	expect(t, "the intruder's deaths", s.Scores[enemy].Deaths, 1)
}

func TestABotPlaysTheSameFromItsOwnViewOfTheWorld(t *testing.T) {
	s := newBotMatch(compile(t, content.Files), 3)
	view, twin := s.state.Clone(), s.state.NewBot(hero)
	hiddenTicks := 0
	for s.result == nil {
		view.Filter(s.state, hero)
		if view.World().(*rules.World).Tanks.Len() < rules.SeatCount {
			hiddenTicks++
		}
		want := twin(nil, view)
		if s.step(); string(s.inputs[hero]) != string(want) {
			t.Fatalf("tick %d: the bot acted on something that its seat cannot see", s.state.Tick())
		}
	}
	expect(t, "an enemy hid at some time", hiddenTicks > 0, true)
}
