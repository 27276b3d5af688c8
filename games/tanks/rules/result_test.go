package rules_test

import (
	"testing"

	"github.com/tickwell/tickwell/games/tanks/rules"
	"github.com/tickwell/tickwell/sim"
)

func TestDestroyingTheBaseWinsAtOnce(t *testing.T) {
	s := newStory(t)
	s.put(enemy, 6, 10)
	s.controls[enemy] = fireWest
	s.run(2 * second)
	if s.result == nil {
		t.Fatalf("no result, with bases at %v", s.BaseHealth)
	}
	expect(t, "winner", s.result.Winner, 1)
	expect(t, "hits", len(eventsOf[rules.BaseHit](s)), 4)

	final := s.state.Checksum()
	s.controls[enemy].MoveX = 1
	s.step()
	expect(t, "the world after the end", s.state.Checksum(), final)
}

func TestATeamCannotHurtItsOwnBase(t *testing.T) {
	s := newStory(t)
	s.put(hero, 6, 10)
	s.tap(hero, fireWest)
	expect(t, "stopped by the base", onlyEvent[rules.Impact](t, s).Pos.X, s.level.Sides[0].Base.Max.X+rules.ShellRadius)
	expect(t, "base health", s.BaseHealth, [2]int16{100, 100})
}

func TestWhenTimeRunsOutBasesCountFirstAndThenKills(t *testing.T) {
	for name, ending := range map[string]struct {
		play   func(*story)
		winner int
	}{
		"nothing happens": {func(*story) {}, sim.Draw},
		"a kill":          {func(s *story) { s.destroyEnemy() }, 0},
		"a kill against a hit on the base": {func(s *story) {
			s.destroyEnemy()
			s.put(otherEnemy, 6, 10)
			s.tap(otherEnemy, fireWest)
		}, 1},
	} {
		s := newStory(t)
		ending.play(s)
		s.run(61 * second)
		expect(t, name+": last tick", s.state.Tick(), 60*second)
		expect(t, name+": winner", s.result.Winner, ending.winner)
	}
}
