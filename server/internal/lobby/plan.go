package lobby

import (
	"cmp"
	"context"
	"fmt"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/api"
	"github.com/tickwell/tickwell/sim"
)

// plan is what players must agree on to meet.
type plan struct {
	match.Game
	Mode     match.Mode `json:"mode"`
	Settings []byte     `json:"settings,omitempty"`
}

func (p plan) kind() string {
	return fmt.Sprintf("%q %q %q %q %x", p.Name, p.Version, p.Content, p.Mode, p.Settings)
}

// shape is what this node can make of a plan.
type shape struct {
	// rules is nil for a relay.
	rules    *sim.Rules
	teams    []int
	tickRate int
}

// complete fills in the mode. It does so even for a plan that it refuses as outdated,
// since a match of that plan may still be running.
func (l *Lobby) complete(wanted *plan, open bool) (shape, *match.Refusal) {
	rules := l.config.Rules(wanted.Game)
	switch {
	case max(len(wanted.Version), len(wanted.Content)) > api.MaxVersion:
		return shape{}, match.Refuse(match.CodeBadRequest, "a version or content hash has up to %d bytes", api.MaxVersion)
	case len(wanted.Settings) > api.MaxSettings:
		return shape{}, match.Refuse(match.CodeBadRequest, "the settings have %d bytes, and the limit is %d", len(wanted.Settings), api.MaxSettings)
	case open && rules != nil && !rules.Open:
		return shape{}, match.Refuse(match.CodeBadRequest, "%q has matches, and no open rooms", wanted.Name)
	case !open && rules != nil && rules.Open:
		return shape{}, match.Refuse(match.CodeBadRequest, "%q has open rooms, which are entered by name", wanted.Name)
	case rules != nil:
		if refusal := l.chooseMode(wanted, rules); refusal != nil {
			return shape{}, refusal
		}
		return shape{rules, rules.Teams, rules.TickRate}, match.GameOf(rules).Check(wanted.Game)
	case l.config.RelayTeams == nil || cmp.Or(wanted.Mode, match.Relay) != match.Relay:
		return shape{}, match.Refuse(match.CodeUnknownGame, "this server has no rules for a game named %q", wanted.Name)
	}
	wanted.Mode = match.Relay
	if err := sim.CheckShape(wanted.Name, l.config.RelayTeams, l.config.RelayTickRate); err != nil {
		return shape{}, match.Refuse(match.CodeBadRequest, "the game: %v", err)
	}
	return shape{nil, l.config.RelayTeams, l.config.RelayTickRate}, nil
}

// anyTeam leaves an entrant's team to the room.
const anyTeam = -1

// entrant is a player on the way to a seat, with the join data that was granted.
type entrant struct {
	api.Member
	Data   []byte `json:"data,omitempty"`
	Origin string `json:"origin,omitempty"`
}

func (c Caller) entrant(data []byte) entrant {
	return entrant{Member: api.Member{Player: c.ID, Profile: c.Profile, Team: anyTeam}, Data: data, Origin: c.Origin}
}

func (l *Lobby) vet(ctx context.Context, caller Caller, game string, asked []byte) (entrant, *match.Refusal) {
	data, refusal := l.config.JoinData(ctx, caller.Account, game, asked)
	return caller.entrant(data), refusal
}

func (e entrant) player() sim.Player {
	return sim.Player{Team: e.Team, ID: e.Player, Name: e.Name, Data: e.Data}
}

// teamFor returns the team that was asked for or else the least full, given how many
// each has.
func teamFor(wanted int, teams, taken []int) (int, *match.Refusal) {
	if wanted < anyTeam || wanted >= len(teams) {
		return 0, match.Refuse(match.CodeBadRequest, "the team is %d; it can be 0 to %d", wanted, len(teams)-1)
	}
	chosen := max(0, wanted)
	for i := range teams {
		if wanted == anyTeam && taken[i]*teams[chosen] < taken[chosen]*teams[i] {
			chosen = i
		}
	}
	if taken[chosen] == teams[chosen] {
		return 0, match.Refuse(match.CodeRoomFull, "there is no free seat")
	}
	return chosen, nil
}
