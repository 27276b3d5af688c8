package rules_test

import (
	"testing"

	"github.com/tickwell/tickwell/games/tanks/rules"
	"github.com/tickwell/tickwell/sim"
)

func newAmbush(t *testing.T) *story {
	s := newStory(t)
	s.put(enemy, 8, 8)
	s.put(hero, 4, 8)
	s.run(1)
	return s
}

func TestABushHidesATankFromEnemiesUntilOneComesClose(t *testing.T) {
	s := newAmbush(t)
	expect(t, "seen by the hero", s.sees(hero, enemy), false)
	expect(t, "seen by its own team", s.sees(otherEnemy, enemy), true)
	expect(t, "seen by a spectator", s.sees(sim.NoSeat, enemy), true)

	s.put(friend, 10, 8)
	s.run(1)
	expect(t, "seen with a friend beside the bush", s.sees(hero, enemy), true)
}

func TestFiringGivesAwayAHiddenTankForAWhile(t *testing.T) {
	s := newAmbush(t)
	s.tap(enemy, fireEast)
	expect(t, "seen after the shot", s.sees(hero, enemy), true)
	expect(t, "the shot is shown", s.state.Shows(hero, onlyEvent[rules.Shot](t, s)), true)
	s.run(second / 3)
	expect(t, "seen a second later", s.sees(hero, enemy), false)
}

func TestEventsDoNotGiveAwayAHiddenTank(t *testing.T) {
	s := newAmbush(t)
	s.tap(hero, fireEast)
	for _, event := range []any{onlyEvent[rules.TankHit](t, s), onlyEvent[rules.Impact](t, s), &rules.Respawned{Seat: enemy}} {
		expect(t, "shown to the hero", s.state.Shows(hero, event), false)
		expect(t, "shown to its own team", s.state.Shows(otherEnemy, event), true)
	}
	s.tap(hero, fireEast)
	expect(t, "the kill is shown", s.state.Shows(hero, onlyEvent[rules.TankDestroyed](t, s)), true)
}
