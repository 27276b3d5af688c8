package rules_test

import (
	"slices"
	"testing"

	"github.com/tickwell/tickwell/games/tanks/rules"
	"github.com/tickwell/tickwell/sim"
	"github.com/tickwell/tickwell/sim/fixed"
)

func (s *story) verifies(seat sim.Seat, hit rules.Hit) bool {
	return s.state.Verify(seat, sim.AppendCommand(nil, s.game, hit)) != nil
}

func (s *story) fireOnce() {
	s.controls[hero] = fireEast
	s.run(1)
	s.controls[hero] = rules.Controls{}
}

func TestAClaimNeedsAShellAboutToLandAndDoesDamageOnce(t *testing.T) {
	s := newStory(t)
	s.put(hero, 4, 9)
	s.put(friend, 5, 9)
	target := s.put(enemy, 8, 9)
	honest := rules.Hit{Shell: 1, Victim: enemy}
	s.fireOnce()
	expect(t, "verified while far off", s.verifies(hero, honest), false)
	expect(t, "verified against a friend", s.verifies(hero, rules.Hit{Shell: 1, Victim: friend}), false)

	var found []byte
	for tick := 0; found == nil && tick < second; tick++ {
		s.run(1)
		s.state.Claim(hero, func(command []byte) { found = slices.Clone(command) })
	}
	expect(t, "the claim", string(found), string(sim.AppendCommand(nil, s.game, honest)))
	expect(t, "verified", s.verifies(hero, honest), true)
	expect(t, "verified for another seat", s.verifies(friend, honest), false)
	expect(t, "verified against another tank", s.verifies(hero, rules.Hit{Shell: 1, Victim: otherEnemy}), false)

	target.Pos.Y += 2 * fixed.One
	s.commands = []sim.Command{{Seat: hero, Data: found}, {Seat: hero, Data: found}}
	s.run(second)
	expect(t, "the health of the tank that had moved on", target.Health, 25)
}

func TestNoClaimReachesThroughAWall(t *testing.T) {
	s := newStory(t)
	s.put(hero, 4, 4)
	s.put(enemy, 9, 4).Pos.X -= fixed.One / 8
	s.fireOnce()
	expect(t, "shells", s.Shells.Len(), 1)
	for s.Shells.Len() > 0 {
		expect(t, "verified", s.verifies(hero, rules.Hit{Shell: 1, Victim: enemy}), false)
		s.run(1)
	}
}
